package dev.deskhand.bench.soak;

import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestDisplay;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The real desktop of the soak's user, with a window for each caller that works there. */
final class SoakDesktop {
    static final int WINDOWS = 3;

    private final TestDisplay display;
    /** A new X server gives out the old window ids again, so no round may last across a restart. */
    private final ReadWriteLock restarting = new ReentrantReadWriteLock();

    private List<ProbeWindow> probes;

    SoakDesktop(TestDisplay display) {
        this.display = display;
        probes = startProbes();
    }

    ProcessHandle server() {
        return display.server().handle();
    }

    void at(int window, Consumer<ProbeWindow> round) {
        restarting.readLock().lock();
        try {
            round.accept(probes.get(window));
        } finally {
            restarting.readLock().unlock();
        }
    }

    void restart() {
        restarting.writeLock().lock();
        try {
            display.restart();
            probes = startProbes();
        } finally {
            restarting.writeLock().unlock();
        }
    }

    static int colour(int window) {
        return 0xC0 << (8 * window);
    }

    private List<ProbeWindow> startProbes() {
        return IntStream.range(0, WINDOWS)
                .mapToObj(window -> ProbeWindow.titled("Window " + window)
                        .at(420 * window, 50)
                        .background(colour(window))
                        .start(display))
                .toList();
    }
}
