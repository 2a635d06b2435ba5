package dev.deskhand.drivers.linux.wayland.wlroots;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Sway's own socket, which tells what the Wayland protocols do not: where windows are, and whose. */
record SwayIpc(Path socket) {
    static final int COMMAND = 0;
    static final int SUBSCRIBE = 2;
    static final int TREE = 4;

    private static final byte[] MAGIC = "i3-ipc".getBytes(US_ASCII);
    private static final int HEADER_BYTES = 14;
    private static final int MOST_BYTES = 32 << 20;

    JsonNode ask(int type, String payload, Deadline deadline) {
        var answer = new CompletableFuture<JsonNode>();
        try (var _ = converse(type, payload, false, answer, () -> {})) {
            return deadline.await(answer, "waiting for sway");
        }
    }

    /** Tells of each change to a window or a workspace until the result is closed. */
    Cancellation.Registration watch(Runnable changed, Deadline deadline) {
        var subscribed = new CompletableFuture<JsonNode>();
        var watch = converse(SUBSCRIBE, "[\"window\",\"workspace\"]", true, subscribed, changed);
        try {
            deadline.await(subscribed, "waiting for sway");
            return watch;
        } catch (Failure e) {
            watch.close();
            throw e;
        }
    }

    /** Each conversation has a socket of its own, which interrupting its thread closes. */
    private Cancellation.Registration converse(
            int type, String payload, boolean goesOn, CompletableFuture<JsonNode> first, Runnable later) {
        Thread thread = Thread.startVirtualThread(() -> {
            try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                byte[] body = payload.getBytes(UTF_8);
                ByteBuffer request =
                        ByteBuffer.allocate(HEADER_BYTES + body.length).order(ByteOrder.nativeOrder());
                request.put(MAGIC).putInt(body.length).putInt(type).put(body);
                channel.write(request.flip());
                InputStream in = Channels.newInputStream(channel);
                first.complete(Json.parse(next(in)));
                while (goesOn) {
                    next(in);
                    later.run();
                }
            } catch (IOException | RuntimeException e) {
                first.completeExceptionally(new Failure(
                        Code.DISPLAY_LOST, "sway's socket does not answer (" + e.getMessage() + ")", "try again", e));
                later.run();
            }
        });
        return thread::interrupt;
    }

    private static String next(InputStream in) throws IOException {
        byte[] header = in.readNBytes(HEADER_BYTES);
        int length = header.length < HEADER_BYTES
                ? -1
                : ByteBuffer.wrap(header).order(ByteOrder.nativeOrder()).getInt(MAGIC.length);
        if (length < 0 || length > MOST_BYTES) {
            throw new IOException("it closed the connection");
        }
        return new String(in.readNBytes(length), UTF_8);
    }
}
