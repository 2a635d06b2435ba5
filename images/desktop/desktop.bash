#!/bin/bash
# Starts the desktop and its executor, and ends when any part of them does. Arguments go to `deskhand executor`.
#   DESKHAND_SCREEN        the screen's size; default 1280x800
#   DESKHAND_TOKEN_SHA256  the digest of the token to admit, in place of DESKHAND_TOKEN
#   DESKHAND_ORPHAN_SECS   end after this long without a client
set -eu
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
mkdir -p "$HOME/exchange" /tmp/.X11-unix "$XDG_RUNTIME_DIR"
chmod 700 "$XDG_RUNTIME_DIR"
cp -Rn /etc/skel/. "$HOME" || true
ready=$(mktemp -u)
mkfifo "$ready"
exec 5<>"$ready"
rm "$ready"

await() {
  read -r -t 60 -u 5 _ || { echo "$1 did not start" >&2 && exit 1; }
}

dbus-daemon --session --nofork --nopidfile --address="$DBUS_SESSION_BUS_ADDRESS" --print-address=5 &
await dbus-daemon
Xvfb "$DISPLAY" -screen 0 "${DESKHAND_SCREEN:-1280x800}x24" -nolisten tcp -noreset -displayfd 5 &
await Xvfb
/usr/libexec/at-spi-bus-launcher --launch-immediately --a11y=1 &
openbox --sm-disable --startup "sh -c 'echo >/proc/$$/fd/5'" &
await openbox

[[ -z ${DESKHAND_TOKEN_SHA256:-} ]] || set -- --token-sha256 "$DESKHAND_TOKEN_SHA256" "$@"
[[ -z ${DESKHAND_ORPHAN_SECS:-} ]] || set -- --exit-when-alone "$DESKHAND_ORPHAN_SECS" "$@"
cd /opt/deskhand
java/bin/java @jvm.options "${DESKHAND_JAVA:--XX:AOTCache=executor.aot}" -jar deskhand.jar executor "$@" 5>&- &
wait -n
