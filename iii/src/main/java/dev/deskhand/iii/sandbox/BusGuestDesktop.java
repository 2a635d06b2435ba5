package dev.deskhand.iii.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.MissingCapabilities;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.ui.geometry.Size;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A guest's desktop. It has pixels, a pointer and keys, and no elements. */
final class BusGuestDesktop extends Desktop {
    /** Can be run again. The server and the window manager get sessions of their own, to outlive the command. */
    private static final String BOOTSTRAP = """
            for program in Xvfb xdpyinfo openbox xdotool import setsid; do
              command -v $program >/dev/null || { echo "the image lacks $program" >&2; exit 1; }
            done
            await() {
              tries=0
              until "$@" >/dev/null 2>&1; do
                tries=$((tries + 1)); [ $tries -le 200 ] || return 1; sleep 0.05
              done
            }
            if ! xdpyinfo >/dev/null 2>&1; then
              setsid Xvfb :0 -screen 0 "$1x24" -nolisten tcp -noreset </dev/null >/tmp/deskhand-x.log 2>&1 &
              await xdpyinfo || { tail -n 3 /tmp/deskhand-x.log >&2; exit 1; }
            fi
            if ! xdotool get_num_desktops >/dev/null 2>&1; then
              setsid openbox </dev/null >/tmp/deskhand-wm.log 2>&1 &
              await xdotool get_num_desktops || { tail -n 3 /tmp/deskhand-wm.log >&2; exit 1; }
            fi
            echo "screen $(xdotool getdisplaygeometry)"
            """;

    private static final Pattern SCREEN = Pattern.compile("screen ([1-9]\\d{0,4}) ([1-9]\\d{0,4})");

    private final BusGuest guest;
    private final Screen screen;
    private final Input input;

    /** The size is that of the display as it really is, which an image may have started itself. */
    BusGuestDesktop(BusGuest guest, Size wanted, Deadline deadline) {
        Matcher size = SCREEN.matcher(
                guest.script(BOOTSTRAP, List.of(wanted.toString()), deadline).text());
        if (!size.find()) {
            throw new Failure(Code.SANDBOX_FAILED, "the sandbox's display did not tell its size", "check the image");
        }
        this.guest = guest;
        screen = new BusGuestScreen(guest, new Size(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2))));
        input = new GestureInput(new XdotoolDevices(guest), true);
    }

    @Override
    public Description describe() {
        String endpoint = BusSandboxConnector.ENDPOINT_PREFIX + guest.id();
        return new Description("linux", BusSandboxConnector.PROVIDER, endpoint, endpoint, null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        var missing = new MissingCapabilities(BusSandboxConnector.PROVIDER);
        return new DesktopCapabilities(
                () -> screen,
                () -> input,
                missing::windows,
                missing::clipboard,
                missing::elements,
                missing::launcher,
                Optional::empty,
                missing::hotkey,
                DesktopTransport.LOCAL);
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.of(
                new SandboxLifecycle(new BusGuestExchange(guest), guest.ended(), Optional.empty(), Optional.empty()));
    }

    @Override
    public void close() {
        guest.stop();
    }
}
