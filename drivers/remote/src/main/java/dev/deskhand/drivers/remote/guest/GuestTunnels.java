package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.drivers.remote.ExecutorAddress;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/**
 * Ways to a guest's executor, which listens only on the guest's own loopback. Each runs through a program inside, so it
 * needs no published port, works with the network off and under any runtime, and is as safe as the provider's own channel.
 */
final class GuestTunnels implements ExecutorAddress.Dialer {
    private static final URI EXECUTOR = URI.create("ws://127.0.0.1:8000/ws");

    /** It waits up to a minute for an executor that is still starting. */
    private static final List<String> BRIDGE =
            List.of("socat", "-b", "262144", "-t", "0", "-", "TCP:127.0.0.1:8000,nodelay,retry=2400,interval=0.025");

    private final Guest guest;
    private volatile String lastError = "";

    GuestTunnels(Guest guest) {
        this.guest = guest;
    }

    @Override
    public WebSocketClient dial(Deadline deadline) throws IOException {
        GuestProcess bridge;
        try {
            bridge = guest.exec(BRIDGE, deadline);
        } catch (Failure refused) {
            deadline.checkCancelled();
            lastError = refused.reason();
            throw new IOException(refused);
        }
        try {
            return WebSocketClient.over(
                    bridge.output(),
                    bridge.input(),
                    bridge::close,
                    EXECUTOR,
                    ExecutorProtocol.MAX_MESSAGE_BYTES,
                    deadline);
        } catch (IOException e) {
            var _ = Deadline.after(Duration.ofMillis(500)).completes(bridge.exit());
            lastError = bridge.errors().get();
            throw e;
        }
    }

    /** What the last tunnel that did not open said as it ended. */
    String lastError() {
        return lastError;
    }
}
