# shellcheck shell=bash
# Finds a JDK 25 without starting any Java. Sourced by the launcher and the scripts.

deskhand_cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/deskhand

is_jdk_25() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while read -r line; do
    [[ $line == JAVA_VERSION=\"25* ]] && return 0
  done <"$1/release"
  return 1
}

# Sets $jdk, or fails.
find_jdk() {
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* "$deskhand_cache"/jdk{,/lib/jvm,/Contents/Home} "${HOME:-}"/.sdkman/candidates/java/* \
    /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    is_jdk_25 "$jdk" && return 0
  done
  jdk=$(readlink -f "$(command -v javac)") && jdk=${jdk%/bin/javac} && is_jdk_25 "$jdk"
}
