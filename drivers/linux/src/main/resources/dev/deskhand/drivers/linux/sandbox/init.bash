#!/bin/bash
# Process 1 of a sandbox; when it exits, the kernel ends everything else.
# It reports in lines on standard output, and reads requests from standard input as NUL-ended fields:
# an id, the number of arguments, the arguments.
geometry=$1
exec 3>&1 4<&0 </dev/null >/dev/null

# Runs a part without which the desktop is over.
essential() {
  local name=$1
  shift
  {
    "$@" 3>&- 4<&- 2>"/run/log/$name"
    echo "ended $name $?" >&3
  } &
}

printf '%s\n' 'desk:x:1000:1000:Desk:/home/desk:/bin/bash' 'nobody:x:65534:65534::/:/bin/false' >/etc/passwd
printf '%s\n' 'desk:x:1000:' 'nogroup:x:65534:' >/etc/group
printf '%s\n' '127.0.0.1 localhost sandbox' '::1 localhost' >/etc/hosts
echo 'nameserver 10.0.2.3' >/etc/resolv.conf
read -r uuid </proc/sys/kernel/random/uuid
echo "${uuid//-/}" >/etc/machine-id
echo "step Xvfb" >&3

# Toolkits would start whichever portals the host has installed, which find no desktop here and hold programs up.
mkdir -p "$XDG_RUNTIME_DIR/dbus-1/services"
for portal in org.freedesktop.portal.{Desktop,Documents}; do
  printf '[D-BUS Service]\nName=%s\nExec=/bin/false\n' "$portal" >"$XDG_RUNTIME_DIR/dbus-1/services/$portal.service"
done

mkfifo /run/log/.x /run/log/.bus /run/log/.wm
essential Xvfb Xvfb "$DISPLAY" -screen 0 "$geometry" -nolisten tcp -noreset -displayfd 5 5>/run/log/.x &
essential dbus-daemon dbus-daemon --session --nofork --nopidfile --address="$DBUS_SESSION_BUS_ADDRESS" \
  --print-address=5 5>/run/log/.bus &
exec 6</run/log/.bus
read -r _ </run/log/.x
echo "step openbox" >&3
essential openbox openbox --sm-disable --startup "sh -c 'echo >/run/log/.wm'"
read -r _ </run/log/.wm
echo "step dbus-daemon" >&3
read -r _ <&6
exec 6<&-
echo ready >&3

# Every start here is a first one, which LibreOffice would greet with a modal tip and banners, a moment after its window.
mkdir -p "$HOME/.config/libreoffice/4/user"
cat >"$HOME/.config/libreoffice/4/user/registrymodifications.xcu" <<'END'
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item>
</oor:items>
END

# Programs look for the accessibility bus only as they start, so none is launched before it answers.
for launcher in /usr/libexec/at-spi-bus-launcher /usr/lib/at-spi2-core/at-spi-bus-launcher /usr/lib/at-spi-bus-launcher; do
  [[ -x $launcher ]] || continue
  "$launcher" --launch-immediately --a11y=1 3>&- 4<&- 2>/run/log/at-spi &
  while kill -0 $! 2>/dev/null && [[ $(dbus-send --print-reply --dest=org.freedesktop.DBus / \
    org.freedesktop.DBus.NameHasOwner string:org.a11y.Bus) == *false ]]; do
    sleep 0.01
  done
  break
done
echo accessible >&3

while IFS= read -r -d '' -u 4 id && IFS= read -r -d '' -u 4 count; do
  mapfile -d '' -n "$count" -u 4 arguments
  {
    # A shell's background jobs ignore interrupts, and would pass that on to what a terminal runs.
    (
      trap - INT QUIT
      exec -- "${arguments[@]}"
    ) 3>&- 4<&- &>"/run/log/$id" &
    echo "started $id $!" >&3
    wait $!
    code=$? left=alone
    for process in /proc/[0-9]*; do
      ((${process##*/} < $!)) || left=others
    done
    echo "ended $id $code $left" >&3
  } &
done
