#!/bin/bash
# Installs a Debian package in a minimal Debian of its own, and runs a command there as a plain user with no network.
# That root lives in memory, in private namespaces, and is gone with the command. It needs root.
#   fresh-debian.bash PACKAGE FOLDER COMMAND...   FOLDER is shared, and is where the command starts
set -euo pipefail
((EUID == 0)) || { echo "making a Debian root needs root" >&2 && exit 1; }
((BASHPID == 1)) || exec unshare --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
package=$1 folder=$2
export PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
unset TMPDIR

make_root() {
  local root=$folder/root
  mount --mkdir -t tmpfs -o mode=755 debian "$root"
  debootstrap --variant=minbase bookworm "$root"
  cp /etc/hosts "$root/etc/"
  cp "$package" "$root/tmp/package.deb"
  mount --mkdir --bind "$folder" "$root/work"
  mount --rbind /dev "$root/dev"
  mount -t proc proc "$root/proc"
  # Not chroot, under which the kernel gives bubblewrap no user namespace.
  cd "$root"
  pivot_root . mnt
  cd /
  hash -r
  umount --lazy /mnt
}

install_package() {
  printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
  chmod +x /usr/sbin/policy-rc.d
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends /tmp/package.deb
  useradd --create-home stranger
  chown stranger /work
}

make_root >&2 </dev/null
install_package >&2 </dev/null
cd /work
exec unshare --net setpriv --reuid stranger --regid stranger --init-groups --reset-env "${@:3}"
