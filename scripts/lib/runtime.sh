# shellcheck shell=bash disable=SC2154
# make_runtime FOLDER: a Java runtime with what Deskhand needs, from the JDK in $jdk.
make_runtime() {
  # Some builds of the JDK cannot make a smaller runtime.
  "$jdk/bin/jlink" --add-modules java.se,jdk.charsets,jdk.management,jdk.net,jdk.unsupported,jdk.zipfs \
    --strip-debug --no-man-pages --no-header-files --output "$1" >&2 || cp -RL "$jdk" "$1"
}
