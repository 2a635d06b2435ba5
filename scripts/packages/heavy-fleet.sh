# shellcheck shell=bash disable=SC2154
if [[ ! -x $deskhand_cache/kubernetes/bin/kubelet ]]; then
  announce "conda-forge's Kubernetes and etcd, into $deskhand_cache/kubernetes"
  command -v micromamba >/dev/null || fail "micromamba is missing; install it"
  micromamba create -q -y -p "$deskhand_cache/kubernetes" -c conda-forge \
    kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 etcd
fi
