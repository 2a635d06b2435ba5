package dev.deskhand.server.console;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Takes pictures of a browser's page while the viewer keeps asking, and sends those that differ. */
final class PageFrameFeed implements FrameFeed {
    private static final Duration PACE = Duration.ofMillis(200);
    private static final Duration PER_PICTURE = Duration.ofSeconds(5);

    private final Semaphore wanted = new Semaphore(0);
    private final Cancellation closed = new Cancellation();

    /** The page is looked up for each picture, since its name may pass to a new one. */
    PageFrameFeed(Supplier<Optional<WatchedPage>> page, ConsoleWebSocket sender) {
        Thread.ofVirtual().name("console-page").start(() -> feed(page, sender));
    }

    @Override
    public void next() {
        wanted.release();
    }

    @Override
    public void close() {
        closed.cancel();
        wanted.release();
    }

    private void feed(Supplier<Optional<WatchedPage>> page, ConsoleWebSocket sender) {
        byte[] sent = new byte[0];
        while (closed.reason().isEmpty()) {
            wanted.acquireUninterruptibly();
            wanted.drainPermits();
            byte[] taken = sent;
            while (Arrays.equals(taken, sent) && closed.reason().isEmpty()) {
                Deadline.pause(sent.length == 0 ? PACE.dividedBy(4) : PACE);
                taken = page.get().flatMap(this::take).orElse(sent);
            }
            if (closed.reason().isEmpty()) {
                sent = taken;
                sender.sendBinary(ByteBuffer.wrap(sent)).join();
            }
        }
    }

    private Optional<byte[]> take(WatchedPage page) {
        // A page that is loading or shows a dialog keeps its last picture.
        return Failure.tolerating(
                () -> page.frame().apply(Deadline.after(PER_PICTURE, closed)).bytes());
    }
}
