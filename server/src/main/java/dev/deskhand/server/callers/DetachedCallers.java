package dev.deskhand.server.callers;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * Keeps a connection for each caller that holds none itself. A request that brings another environment, or follows an
 * edit of the configuration, gets a new connection under the same id: its sessions stay and its gates are current.
 */
public final class DetachedCallers {
    public static final int MAX_CALLERS = 1000;
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    private static final class SharedConnection {
        private final ToolConnection connection;
        private final Config config;
        private int leases;

        SharedConnection(ToolConnection connection) {
            this.connection = connection;
            config = connection.config().current();
        }

        @SuppressWarnings("ReferenceEquality") // A reload makes a new object.
        boolean suits(Caller caller) {
            return connection.caller().equals(caller) && connection.config().current() == config;
        }
    }

    private static final class KnownCaller {
        private final RateLimiter rate;
        private SharedConnection shared;
        private long seenNanos;

        KnownCaller(SharedConnection shared, long nowNanos) {
            this.shared = shared;
            rate = new RateLimiter(nowNanos);
        }
    }

    private final Toolbox toolbox;
    private final Predicate<Caller> hasWork;
    private final LongSupplier clock;

    /** Least recently seen first. */
    private final Map<String, KnownCaller> known = new LinkedHashMap<>(16, 0.75f, true);

    /** A caller for which {@code hasWork} holds is never forgotten. The clock counts nanoseconds. */
    public DetachedCallers(Toolbox toolbox, Predicate<Caller> hasWork, LongSupplier clock) {
        this.toolbox = toolbox;
        this.hasWork = hasWork;
        this.clock = clock;
    }

    /** Admits one request, or throws {@code rate_limited}. */
    public synchronized SharedPool.Lease<ToolConnection> lease(Caller caller) {
        long now = clock.getAsLong();
        KnownCaller entry = known.get(caller.id());
        if (entry == null) {
            makeRoom();
            entry = new KnownCaller(new SharedConnection(toolbox.connect(caller)), now);
            known.put(caller.id(), entry);
        }
        if (!entry.rate.allows(now)) {
            throw new Failure(
                    Code.RATE_LIMITED,
                    "this caller makes over " + RateLimiter.PER_SECOND + " requests a second",
                    "slow down, or use batch");
        }
        if (!entry.shared.suits(caller)) {
            SharedConnection outdated = entry.shared;
            entry.shared = new SharedConnection(toolbox.connect(caller));
            closeIfUnused(outdated);
        }
        entry.seenNanos = now;
        KnownCaller owner = entry;
        SharedConnection shared = entry.shared;
        shared.leases++;
        return new SharedPool.Lease<>(shared.connection, () -> leave(owner, shared));
    }

    /** Ends a caller's calls and what it owns. */
    public void dismiss(String id) {
        KnownCaller gone;
        synchronized (this) {
            gone = known.remove(id);
        }
        if (gone != null) {
            gone.shared.connection.close();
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

    private synchronized void leave(KnownCaller owner, SharedConnection shared) {
        shared.leases--;
        owner.seenNanos = clock.getAsLong();
        if (!shared.equals(owner.shared)) {
            closeIfUnused(shared);
        }
    }

    private static void closeIfUnused(SharedConnection shared) {
        if (shared.leases == 0) {
            shared.connection.close();
        }
    }

    private void makeRoom() {
        if (known.size() >= MAX_CALLERS) {
            Optional<KnownCaller> oldest =
                    known.values().stream().filter(this::isDispensable).findFirst();
            forget(oldest.orElseThrow(() -> new Failure(
                    Code.RATE_LIMITED, MAX_CALLERS + " callers are at work", "wait, or reuse a caller's name")));
        }
    }

    /** Closing may take seconds, as with a frozen browser, and must not hold up the other callers. */
    private void forget(KnownCaller entry) {
        known.remove(entry.shared.connection.caller().id());
        Thread.startVirtualThread(entry.shared.connection::close);
    }

    private boolean isDispensable(KnownCaller entry) {
        return entry.shared.leases == 0 && !hasWork.test(entry.shared.connection.caller());
    }
}
