# shellcheck shell=bash disable=SC2154
# The language servers that Debian lacks. Sourced by scripts/setup.

language_servers=$deskhand_cache/language-servers
if [[ ! -x $language_servers/bin/gopls || ! -x $language_servers/bin/jdtls || ! -x $language_servers/bin/ruff ]]; then
  announce "conda-forge's gopls, jdtls, Lua and Kotlin servers, Ruff and Black, into $language_servers"
  command -v micromamba >/dev/null || fail "these come through micromamba; put it on PATH"
  micromamba create -q -y -p "$language_servers" -c conda-forge gopls=0.20 go-nocgo jdtls=1.57 lua-language-server=3.17 \
    kotlin-language-server=1.3.13 ruff black
fi

# The Kotlin server needs at least Java 21, and its compiler does not start on 25.
if [[ ! -x $deskhand_cache/java21/bin/java ]]; then
  announce "conda-forge's Java 21, into $deskhand_cache/java21"
  command -v micromamba >/dev/null || fail "this comes through micromamba; put it on PATH"
  micromamba create -q -y -p "$deskhand_cache/java21" -c conda-forge openjdk=21
fi
