package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.core.time.Deadline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Invocable;

/** Reads a request's body, and gives up on one that is too large or too slow. */
final class Body {
    static final int MAX_BYTES = 16 << 20;
    static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private Body() {}

    static String read(Request request) throws IOException {
        checkSize(request.getLength());
        Deadline deadline = Deadline.after(TIME_LIMIT);
        var bytes = new ByteArrayOutputStream();
        for (boolean last = false; !last; ) {
            Content.Chunk chunk = next(request, deadline);
            try {
                if (Content.Chunk.isFailure(chunk)) {
                    throw new HttpError(
                            400, Code.PROTOCOL_ERROR, "the body broke off or is wrongly framed", "send it again");
                }
                checkSize((long) bytes.size() + chunk.remaining());
                byte[] part = new byte[chunk.remaining()];
                chunk.getByteBuffer().get(part);
                bytes.write(part);
                last = chunk.isLast();
            } finally {
                chunk.release();
            }
        }
        return decode(bytes.toByteArray());
    }

    private static Content.Chunk next(Request request, Deadline deadline) {
        while (!deadline.expired()) {
            Content.Chunk chunk = request.read();
            if (chunk != null) {
                return chunk;
            }
            var arrived = new CompletableFuture<Boolean>();
            request.demand(Invocable.from(Invocable.InvocationType.NON_BLOCKING, () -> arrived.complete(true)));
            var _ = deadline.completes(arrived);
        }
        throw new HttpError(
                408, Code.TIMEOUT, "the body took over " + TIME_LIMIT.toSeconds() + " s to arrive", "send it at once");
    }

    private static void checkSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new HttpError(
                    413,
                    Code.TOO_LARGE,
                    "the body is larger than " + (MAX_BYTES >> 20) + " MiB",
                    "send less at a time");
        }
    }

    /** A single-byte encoding could only be guessed at, and a wrong guess would be typed. */
    private static String decode(byte[] bytes) {
        Encoding encoding = Encoding.of(bytes);
        if (!encoding.charset().name().startsWith("UTF")) {
            throw new HttpError(400, Code.INVALID_ARGUMENTS, "the body is not valid UTF-8", "encode it as UTF-8");
        }
        return encoding.decode(bytes);
    }
}
