package dev.deskhand.server.callers;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * Keeps a connection for each caller that holds none itself. A request that brings another environment, or follows an
 * edit of the configuration, gets a new connection under the same id: its sessions stay and its gates are current.
 */
public final class Callers {
    public static final int MAX_CALLERS = 1000;
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    /** One request's use of a caller's connection. */
    public record Visit(ToolConnection connection, Runnable onClose) implements AutoCloseable {
        @Override
        public void close() {
            onClose.run();
        }
    }

    private static final class Line {
        private final ToolConnection connection;
        private final Config config;
        private int visits;

        Line(ToolConnection connection) {
            this.connection = connection;
            config = connection.config().current();
        }

        @SuppressWarnings("ReferenceEquality") // A reload makes a new object.
        boolean suits(Caller caller) {
            return connection.caller().equals(caller) && connection.config().current() == config;
        }
    }

    private static final class Known {
        private final Rate rate;
        private Line line;
        private long seenNanos;

        Known(Line line, long nowNanos) {
            this.line = line;
            rate = new Rate(nowNanos);
        }
    }

    private final Toolbox toolbox;
    private final Predicate<Caller> hasWork;
    private final LongSupplier clock;

    /** Least recently seen first. */
    private final Map<String, Known> known = new LinkedHashMap<>(16, 0.75f, true);

    /** A caller for which {@code hasWork} holds is never forgotten. The clock counts nanoseconds. */
    public Callers(Toolbox toolbox, Predicate<Caller> hasWork, LongSupplier clock) {
        this.toolbox = toolbox;
        this.hasWork = hasWork;
        this.clock = clock;
    }

    /** Admits one request, or throws {@code rate_limited}. */
    public synchronized Visit visit(Caller caller) {
        long now = clock.getAsLong();
        Known entry = known.get(caller.id());
        if (entry == null) {
            makeRoom();
            entry = new Known(new Line(toolbox.connect(caller)), now);
            known.put(caller.id(), entry);
        }
        if (!entry.rate.allows(now)) {
            throw new Failure(
                    Code.RATE_LIMITED,
                    "this caller makes over " + Rate.PER_SECOND + " requests a second",
                    "slow down, or use batch");
        }
        if (!entry.line.suits(caller)) {
            Line outdated = entry.line;
            entry.line = new Line(toolbox.connect(caller));
            closeIfUnused(outdated);
        }
        entry.seenNanos = now;
        Known owner = entry;
        Line line = entry.line;
        line.visits++;
        return new Visit(line.connection, () -> leave(owner, line));
    }

    /** Ends a caller's calls and what it owns. */
    public void dismiss(String id) {
        Known gone;
        synchronized (this) {
            gone = known.remove(id);
        }
        if (gone != null) {
            gone.line.connection.close();
        }
    }

    /** Forgets the callers that have long been silent. */
    public synchronized void sweep() {
        long now = clock.getAsLong();
        known.values().stream()
                .filter(entry -> now - entry.seenNanos > KEPT_FOR.toNanos() && isDispensable(entry))
                .toList()
                .forEach(this::forget);
    }

    private synchronized void leave(Known owner, Line line) {
        line.visits--;
        owner.seenNanos = clock.getAsLong();
        if (!line.equals(owner.line)) {
            closeIfUnused(line);
        }
    }

    private static void closeIfUnused(Line line) {
        if (line.visits == 0) {
            line.connection.close();
        }
    }

    private void makeRoom() {
        if (known.size() >= MAX_CALLERS) {
            forget(known.values().stream()
                    .filter(this::isDispensable)
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Code.RATE_LIMITED,
                            MAX_CALLERS + " callers are at work",
                            "wait, or reuse a caller's name")));
        }
    }

    private void forget(Known entry) {
        dismiss(entry.line.connection.caller().id());
    }

    private boolean isDispensable(Known entry) {
        return entry.line.visits == 0 && !hasWork.test(entry.line.connection.caller());
    }
}
