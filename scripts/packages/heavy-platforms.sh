# shellcheck shell=bash disable=SC2154
# The JDK for Windows that runs under Wine. Sourced by scripts/setup.

windows_jdk=$deskhand_cache/windows-jdk
if [[ ! -e $windows_jdk/Library/lib/jvm/bin/java.exe ]]; then
  announce "conda-forge's openjdk 24 for Windows, into $windows_jdk"
  command -v micromamba >/dev/null || fail "this comes through micromamba; put it on PATH"
  CONDA_OVERRIDE_WIN=10 micromamba create -q -y -p "$windows_jdk" --platform win-64 -c conda-forge openjdk=24
fi
