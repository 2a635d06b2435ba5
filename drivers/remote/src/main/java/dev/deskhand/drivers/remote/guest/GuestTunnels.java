package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * Ways to a guest's executor, which listens only on the guest's own loopback. Each runs through a program inside, so it
 * needs no published port, works with the network off and under any runtime, and is as safe as the provider's own channel.
 */
final class GuestTunnels implements Supplier<URI>, AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    /** It waits up to a minute for an executor that is still starting. */
    private static final List<String> BRIDGE =
            List.of("socat", "-b", "262144", "-t", "0", "-", "TCP:127.0.0.1:8000,nodelay,retry=2400,interval=0.025");

    private final Guest guest;
    private final Cancellation closing = new Cancellation();
    private volatile String lastWords = "";

    GuestTunnels(Guest guest) {
        this.guest = guest;
    }

    /** An address on loopback that takes one connection. */
    @Override
    public URI get() {
        try {
            var door = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
            door.setSoTimeout((int) LIMIT.toMillis());
            Thread.ofPlatform().daemon().name("tunnel").start(() -> serve(door));
            return URI.create("ws://127.0.0.1:" + door.getLocalPort() + "/ws");
        } catch (IOException e) {
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "cannot listen on loopback: " + e.getMessage(),
                    "check the limit on open files",
                    e);
        }
    }

    /** What the last tunnel said as it ended. */
    String lastWords() {
        return lastWords;
    }

    @Override
    public void close() {
        closing.cancel();
    }

    private void serve(ServerSocket door) {
        try (Socket near = accept(door)) {
            bridge(near);
        } catch (IOException _) {
            // Either end went away, which the WebSocket inside notices.
        }
    }

    private void bridge(Socket near) throws IOException {
        try (GuestProcess far = guest.exec(BRIDGE, Deadline.after(LIMIT, closing));
                var _ = closing.onCancel(() -> Thread.startVirtualThread(far::close))) {
            Thread.ofPlatform().daemon().name("tunnel-in").start(() -> {
                try (far) {
                    copy(near.getInputStream(), far.input());
                } catch (IOException _) {
                    // As above.
                }
            });
            copy(far.output(), near.getOutputStream());
            var _ = Deadline.after(Duration.ofMillis(500)).completes(far.exit());
            lastWords = far.errors().get();
        } catch (Failure refused) {
            lastWords = refused.reason();
        }
    }

    private static Socket accept(ServerSocket door) throws IOException {
        try (door) {
            Socket near = door.accept();
            near.setTcpNoDelay(true);
            return near;
        }
    }

    private static void copy(InputStream from, OutputStream to) throws IOException {
        byte[] chunk = new byte[1 << 16];
        for (int count = from.read(chunk); count >= 0; count = from.read(chunk)) {
            to.write(chunk, 0, count);
            to.flush();
        }
    }
}
