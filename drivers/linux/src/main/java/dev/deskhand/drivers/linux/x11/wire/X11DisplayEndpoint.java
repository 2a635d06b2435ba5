package dev.deskhand.drivers.linux.x11.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The server that an environment's {@code DISPLAY} and {@code XAUTHORITY} lead to. */
public record X11DisplayEndpoint(X11DisplayName display, Environment environment) {
    private static final int FIRST_PORT = 6000;
    private static final int MAX_AUTHORITY_BYTES = 4 << 20;

    /** The server of the login that an environment belongs to. */
    public static X11DisplayEndpoint ofLogin(Environment environment) {
        String display = environment.get("DISPLAY").orElseThrow(() -> noDisplay("DISPLAY is not set"));
        X11DisplayName name = X11DisplayName.parse(display)
                .orElseThrow(() -> noDisplay("DISPLAY is " + Texts.quote(display, 60) + ", which is not like :0"));
        return new X11DisplayEndpoint(name, environment);
    }

    public X11Endpoint endpoint() {
        return new X11Endpoint("the X server at " + display, display.screen(), this::connect, this::cookie);
    }

    private StreamSocket connect() throws IOException {
        if (display.host().isEmpty()) {
            String path = "/tmp/.X11-unix/X" + display.number();
            try {
                return StreamSocket.unix(path);
            } catch (IOException _) {
                // A service with a private /tmp can reach only the abstract twin.
                return StreamSocket.unix("\0" + path);
            }
        }
        return StreamSocket.tcp(InetAddress.getByName(display.host()), FIRST_PORT + display.number());
    }

    private byte[] cookie() {
        Path file = environment
                .get("XAUTHORITY")
                .map(Path::of)
                .orElseGet(() -> new UserFolders(environment).user().resolve(".Xauthority"));
        if (!Files.isRegularFile(file)) {
            return new byte[0];
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] entries = in.readNBytes(MAX_AUTHORITY_BYTES);
            InetAddress host = display.host().isEmpty() ? null : InetAddress.getByName(display.host());
            if (host != null && !host.isLoopbackAddress()) {
                return Xauthority.cookie(entries, false, host.getAddress(), display.number());
            }
            String machine =
                    Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
            return Xauthority.cookie(entries, true, machine.getBytes(UTF_8), display.number());
        } catch (IOException _) {
            return new byte[0];
        }
    }

    private static Failure noDisplay(String reason) {
        return new Failure(
                Code.NO_DISPLAY,
                reason,
                "pass DISPLAY and XAUTHORITY to Deskhand, or start a sandbox with computer_start image \"desktop\"");
    }
}
