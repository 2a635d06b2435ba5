# shellcheck shell=bash
# Runs a main class of the bench module. Sourced from the repository's root.
source scripts/lib/jdk.sh
source scripts/lib/node.sh

# run_bench CLASS [--no-build] [ARGUMENT...]
run_bench() {
  local class=$1
  shift
  if [[ ${1:-} == --no-build ]]; then
    shift
    find_jdk
  else
    scripts/setup --yes --tests
    find_jdk
    DESKHAND_SKIP_AOT='' JAVA_HOME=$jdk mvn -B -q -Dquick -DskipTests -pl app,bench -am package >&2
  fi
  use_recent_node
  LC_ALL=C.UTF-8 exec "$jdk/bin/java" -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED "-Ddeskhand.repository=$PWD" \
    "-Ddeskhand.peers=$deskhand_cache/peers" -cp "bench/target/quick/classes:$(cat bench/target/quick/class-path)" \
    "$class" "$@"
}
