# shellcheck shell=sh
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-first-run --force-renderer-accessibility"
# Chromium's own sandbox needs user namespaces and chroot, which most seccomp profiles forbid. The container is then its only wall.
unshare --user --map-root-user --pid --fork /usr/sbin/chroot / true 2>/dev/null || CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"
