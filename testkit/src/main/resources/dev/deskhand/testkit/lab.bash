#!/bin/bash
# A container engine or a one-node Kubernetes cluster, as root, in namespaces and control groups of its own.
#   lab.bash image FOLDER CACHE REPOSITORY   builds the images into CACHE; only this has the machine's network, for apt
#   lab.bash podman|cluster FOLDER CACHE     prints "ready", and ends with its standard input
# FOLDER gets `enter`, which runs a command inside, and `podman`, or the kubeconfig `admin` and the socket `api`.
set -euo pipefail
step=$1 folder=$2 cache=$3
podman=(podman --root "$cache/images" --runtime runc --cgroup-manager cgroupfs --events-backend none)
hierarchies=(cpu cpuacct cpuset memory devices freezer blkio pids systemd)
cd "$folder"

script() {
  printf '#!/bin/bash\nexec %s "$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}

patiently() {
  for _ in {1..900}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.2
  done
  echo "gave up on: $*" >&2
  tail -n 5 ./*.log >&2
  exit 1
}

build_images() {
  for place in /run /dev/shm /var/lib/containers; do mount -m -t tmpfs lab "$place"; done
  script builder "${podman[@]}"
  BUILDAH_ISOLATION=chroot CONTAINER_ENGINE=$PWD/builder "$1/images/desktop/build" --debootstrap \
    --packages "gjs gir1.2-gtk-3.0" >&2
  mkdir -p pause/bin
  cp /bin/busybox pause/bin/sleep
  ./builder image exists localhost/pause:1 ||
    tar -C pause -c . | ./builder import --change 'CMD ["/bin/sleep","infinity"]' - localhost/pause:1 >&2
  ./builder image prune --force >/dev/null
}

# Everything inside is charged to new children of our own control groups, which are removed afterwards.
in_own_groups() {
  local kind parent groups=()
  for kind in "${hierarchies[@]}"; do
    parent=/sys/fs/cgroup/$kind$(sed -En "s/^[0-9]+:(name=)?$kind://p" /proc/self/cgroup)
    [[ -d $parent ]] || { echo "this lab needs cgroup v1, and $parent is missing" >&2 && exit 1; }
    mkdir "$parent/deskhand-lab-$$"
    groups+=("$parent/deskhand-lab-$$")
    [[ $kind != cpuset ]] || cp "$parent"/cpuset.{cpus,mems} "${groups[-1]}/"
  done
  trap : TERM
  (for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done && exec "$@") || true
  for group in "${groups[@]}"; do patiently find "$group" -depth -type d -delete; done
}

# The user namespace keeps a kubelet from changing the machine's kernel settings.
isolate() {
  local apart=(unshare --net --mount --cgroup --uts --ipc --pid --fork --kill-child --mount-proc bash "$0" "inside-$1" "$folder" "$cache")
  mkfifo mapped
  [[ $1 == podman ]] || apart=(unshare --user bash -c 'read -r _ <mapped; exec "$@"' wait "${apart[@]}")
  "${apart[@]}" <&0 &
  local holder=$! ways=(--net="/proc/$!/ns/net" --mount="/proc/$!/ns/mnt" --cgroup="/proc/$!/ns/cgroup" --pid="/proc/$!/ns/pid_for_children")
  if [[ $1 == cluster ]]; then
    while [[ $(readlink "/proc/$holder/ns/user") == $(readlink /proc/self/ns/user) ]]; do sleep 0.01; done
    for map in uid_map gid_map; do echo '0 0 65536' >"/proc/$holder/$map"; done
    echo >mapped
  fi
  script enter nsenter "${ways[@]}"
  script podman "$PWD/enter" "${podman[@]}"
  wait "$holder"
}

furnish() {
  local place kind
  for place in /proc/sys/{vm,kernel}; do mount --bind "$place" "$place" && mount -o remount,bind,ro "$place"; done
  for place in /run /dev/shm /var/lib /var/log /sys/fs/cgroup; do mount -t tmpfs lab "$place"; done
  for kind in "${hierarchies[@]}"; do mount -m -t cgroup -o "${kind/systemd/none,name=systemd}" lab "/sys/fs/cgroup/$kind"; done
  mount --make-rshared /
  ip link set lo up
  ip link add node up type bridge
  ip address add 10.200.0.1/32 dev node
}

start_cluster() {
  export PATH=$cache/kubernetes/bin:$PATH KUBECONFIG=$PWD/admin
  local token
  token=$(openssl rand -hex 16)
  echo "$token,admin,1,system:masters" >tokens
  openssl genrsa -out accounts.key 2048
  cat >pods.conflist <<<'{"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "bridge", "isGateway": true,
    "ipam": {"type": "host-local", "subnet": "10.244.0.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}]}'
  cat >containerd.toml <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
disable_apparmor = true
restrict_oom_score_adj = true
sandbox_image = "localhost/pause:1"
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$PWD"}
TOML
  containerd --config containerd.toml &>containerd.log &
  etcd --data-dir /var/lib/etcd --unsafe-no-fsync &>etcd.log &
  kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 127.0.0.1 --advertise-address 10.200.0.1 \
    --endpoint-reconciler-type none --cert-dir tls --token-auth-file tokens --authorization-mode RBAC \
    --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
    --service-account-issuer https://localhost --service-cluster-ip-range 10.96.0.0/24 \
    --kubelet-preferred-address-types Hostname &>api.log &
  patiently ctr version
  ctr --namespace k8s.io images import --no-unpack images.tar
  rm images.tar
  kubectl config set-cluster lab --server https://127.0.0.1:6443 --certificate-authority "$PWD/tls/apiserver.crt"
  kubectl config set-credentials admin --token "$token"
  kubectl config set-context lab --cluster lab --user admin
  kubectl config use-context lab
  patiently kubectl get --raw /readyz
  local common=(--kubeconfig admin --secure-port 0 --leader-elect=false)
  kube-scheduler "${common[@]}" &>scheduler.log &
  kube-controller-manager "${common[@]}" --service-account-private-key-file accounts.key \
    --root-ca-file tls/apiserver.crt --flex-volume-plugin-dir "$PWD/volumes" &>controllers.log &
  kubelet --kubeconfig admin --hostname-override localhost --node-ip 10.200.0.1 --address 127.0.0.1 --read-only-port 0 \
    --feature-gates KubeletInUserNamespace=true --make-iptables-util-chains=false --oom-score-adj 0 --resolv-conf= \
    --volume-plugin-dir "$PWD/volumes" &>kubelet.log &
  socat -b 262144 UNIX-LISTEN:api,fork TCP:127.0.0.1:6443,nodelay &>socat.log &
  patiently kubectl get serviceaccount default
  patiently kubectl wait --for condition=Ready node/localhost
}

case $step in
  image) exec unshare --mount bash "$0" inside-image "${@:2}" ;;
  inside-image) build_images "$4" ;;
  podman) in_own_groups bash "$0" isolate "$folder" "$cache" podman ;;
  cluster)
    # shellcheck disable=SC2016
    unshare --mount bash -c 'for place in /run /dev/shm /var/lib; do mount -t tmpfs lab $place; done; "$@"' save "${podman[@]}" \
      save --quiet --multi-image-archive --output images.tar localhost/deskhand-desktop:latest localhost/pause:1
    in_own_groups bash "$0" isolate "$folder" "$cache" cluster
    ;;
  isolate) isolate "$4" ;;
  inside-*)
    furnish
    [[ $step == inside-podman ]] || start_cluster >&2
    echo ready
    cat >/dev/null
    ;;
esac
