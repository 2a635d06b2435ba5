package dev.deskhand.bench.soak;

import static org.awaitility.Awaitility.await;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;

/** Kills each kind of victim in turn, during a call that needs it, and tells the callers what may excuse them. */
final class FaultInjector {
    private static final Duration FOR_A_CALL = Duration.ofSeconds(8);
    private static final Duration X_STAYS_DOWN = Duration.ofSeconds(3);
    private static final int MOST_DELAY_MILLIS = 30;

    /** A kill, in the terms of {@link System#nanoTime}. It is over when its victims are dead. */
    private record Kill(KillTarget victim, CompletableFuture<Long> over) {
        boolean lastedPast(long nanos) {
            return over.getNow(Long.MAX_VALUE) >= nanos;
        }
    }

    private final SoakDesktop soakDesktop;
    private final DescendantProcesses descendants;
    private final List<Kill> blows = new CopyOnWriteArrayList<>();
    private final Map<KillTarget, CompletableFuture<Boolean>> awaited = new ConcurrentHashMap<>();
    private int turn;

    FaultInjector(SoakDesktop soakDesktop, DescendantProcesses descendants) {
        this.soakDesktop = soakDesktop;
        this.descendants = descendants;
    }

    void callBegins(Set<KillTarget> needed) {
        needed.forEach(
                killTarget -> Optional.ofNullable(awaited.remove(killTarget)).ifPresent(call -> call.complete(true)));
    }

    boolean struckSince(long nanos, Set<KillTarget> victims) {
        return blows.stream().anyMatch(blow -> victims.contains(blow.victim()) && blow.lastedPast(nanos));
    }

    long kills(KillTarget killTarget) {
        return blows.stream().filter(blow -> blow.victim() == killTarget).count();
    }

    void strikeNext() {
        KillTarget killTarget = KillTarget.values()[turn++ % KillTarget.values().length];
        List<ProcessHandle> doomed = killTarget == KillTarget.X_SERVER
                ? List.of(soakDesktop.server())
                : descendants.now().stream().filter(killTarget::is).toList();
        if (doomed.isEmpty()) {
            return;
        }
        var call = new CompletableFuture<Boolean>();
        awaited.put(killTarget, call);
        var _ = Deadline.after(FOR_A_CALL).completes(call);
        Deadline.pause(Duration.ofMillis(ThreadLocalRandom.current().nextInt(MOST_DELAY_MILLIS)));

        var blow = new Kill(killTarget, new CompletableFuture<>());
        blows.add(blow);
        doomed.forEach(ProcessHandle::destroyForcibly);
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> doomed.stream()
                        .allMatch(process -> ScratchUser.commandLineOf(process).isEmpty()));
        blow.over().complete(System.nanoTime());
        if (killTarget == KillTarget.X_SERVER) {
            Deadline.pause(X_STAYS_DOWN);
            soakDesktop.restart();
        }
    }
}
