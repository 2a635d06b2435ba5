package dev.deskhand.bench.soak;

import static org.awaitility.Awaitility.await;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Scratch;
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
final class Killer {
    private static final Duration FOR_A_CALL = Duration.ofSeconds(8);
    private static final Duration X_STAYS_DOWN = Duration.ofSeconds(3);
    private static final int MOST_DELAY_MILLIS = 30;

    /** A kill, in the terms of {@link System#nanoTime}. It is over when its victims are dead. */
    private record Blow(Victim victim, CompletableFuture<Long> over) {
        boolean lastedPast(long nanos) {
            return over.getNow(Long.MAX_VALUE) >= nanos;
        }
    }

    private final Desk desk;
    private final Offspring offspring;
    private final List<Blow> blows = new CopyOnWriteArrayList<>();
    private final Map<Victim, CompletableFuture<Boolean>> awaited = new ConcurrentHashMap<>();
    private int turn;

    Killer(Desk desk, Offspring offspring) {
        this.desk = desk;
        this.offspring = offspring;
    }

    void callBegins(Set<Victim> needed) {
        needed.forEach(victim -> Optional.ofNullable(awaited.remove(victim)).ifPresent(call -> call.complete(true)));
    }

    boolean struckSince(long nanos, Set<Victim> victims) {
        return blows.stream().anyMatch(blow -> victims.contains(blow.victim()) && blow.lastedPast(nanos));
    }

    long kills(Victim victim) {
        return blows.stream().filter(blow -> blow.victim() == victim).count();
    }

    void strikeNext() {
        Victim victim = Victim.values()[turn++ % Victim.values().length];
        List<ProcessHandle> doomed = victim == Victim.X_SERVER
                ? List.of(desk.server())
                : offspring.now().stream().filter(victim::is).toList();
        if (doomed.isEmpty()) {
            return;
        }
        var call = new CompletableFuture<Boolean>();
        awaited.put(victim, call);
        var _ = Deadline.after(FOR_A_CALL).completes(call);
        Deadline.pause(Duration.ofMillis(ThreadLocalRandom.current().nextInt(MOST_DELAY_MILLIS)));

        var blow = new Blow(victim, new CompletableFuture<>());
        blows.add(blow);
        doomed.forEach(ProcessHandle::destroyForcibly);
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> doomed.stream()
                        .allMatch(process -> Scratch.commandLineOf(process).isEmpty()));
        blow.over().complete(System.nanoTime());
        if (victim == Victim.X_SERVER) {
            Deadline.pause(X_STAYS_DOWN);
            desk.restart();
        }
    }
}
