package dev.deskhand.server.console;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.screencast.ScreencastFrame;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** Sends one page the newest frame each time that it asks, so that a slow page skips frames and nothing queues. */
final class DesktopFrameFeed implements FrameFeed {
    private final Screencast screencast;
    private final ConsoleWebSocket sender;
    private final Cancellation.Registration notices;
    private final Cancellation.Registration running;
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(true);
    private boolean wanted;
    private boolean closed;
    private long sent;

    DesktopFrameFeed(Screencast screencast, ConsoleWebSocket sender) {
        this.screencast = screencast;
        this.sender = sender;
        running = screencast.start();
        notices = screencast.subscribe(_ -> offer());
    }

    @Override
    public synchronized void next() {
        wanted = true;
        offer();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        notices.close();
        running.close();
    }

    private synchronized void offer() {
        ScreencastFrame frame = screencast.frame().orElse(null);
        if (wanted && !closed && writing.isDone() && frame != null && frame.seq() != sent) {
            wanted = false;
            sent = frame.seq();
            writing = sender.sendBinary(ByteBuffer.wrap(frame.picture().bytes()));
            var _ = writing.thenRun(this::offer);
        }
    }
}
