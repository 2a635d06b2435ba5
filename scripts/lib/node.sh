# shellcheck shell=bash disable=SC2154
# Sourced after jdk.sh. The checks and the benchmarks' peers need Node 20, and Debian 12 has 18.

# Puts the Node that scripts/setup installed first on PATH, unless the one there will do.
use_recent_node() {
  local version
  version=$(node --version 2>/dev/null) || version=v0
  version=${version#v}
  if ((${version%%.*} < 20)) || ! command -v npm >/dev/null; then export PATH=$deskhand_cache/node24/bin:$PATH; fi
}
