# shellcheck shell=bash disable=SC2154
# The MCP conformance suite needs a newer Node than Debian's.
if [[ ! -x $deskhand_cache/node24/bin/node ]]; then
  announce "conda-forge's Node 24, into $deskhand_cache/node24"
  command -v micromamba >/dev/null || fail "micromamba is missing; install it, or unpack Node 24 into that folder"
  micromamba create -q -y -p "$deskhand_cache/node24" -c conda-forge 'nodejs>=24,<25'
fi
