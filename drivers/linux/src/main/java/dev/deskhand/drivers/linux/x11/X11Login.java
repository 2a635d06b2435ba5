package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.linux.x11.wire.X11DisplayEndpoint;
import dev.deskhand.drivers.linux.x11.wire.X11DisplayName;

/** Finds the X server of the login that an environment belongs to. */
public final class X11Login {
    private X11Login() {}

    public static X11DisplayEndpoint server(Environment environment) {
        String display = environment.get("DISPLAY").orElseThrow(() -> noDisplay("DISPLAY is not set"));
        return new X11DisplayEndpoint(
                X11DisplayName.parse(display)
                        .orElseThrow(() -> noDisplay(
                                "DISPLAY is " + Texts.quote(Texts.cut(display, 60)) + ", which is not like :0")),
                environment);
    }

    private static Failure noDisplay(String reason) {
        return new Failure(
                Code.NO_DISPLAY,
                reason,
                "pass DISPLAY and XAUTHORITY to Deskhand, or start a sandbox with computer_start image \"desktop\"");
    }
}
