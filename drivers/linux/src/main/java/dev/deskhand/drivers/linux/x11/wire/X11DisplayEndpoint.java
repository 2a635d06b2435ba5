package dev.deskhand.drivers.linux.x11.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The server that an environment's {@code DISPLAY} and {@code XAUTHORITY} lead to. */
public record X11DisplayEndpoint(X11DisplayName display, Environment environment) implements X11Endpoint {
    private static final int FIRST_PORT = 6000;
    private static final int MAX_AUTHORITY_BYTES = 4 << 20;

    @Override
    public String name() {
        return "the X server at " + display;
    }

    @Override
    public int screen() {
        return display.screen();
    }

    @Override
    public StreamSocket connect() throws IOException {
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

    @Override
    public byte[] cookie() {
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
}
