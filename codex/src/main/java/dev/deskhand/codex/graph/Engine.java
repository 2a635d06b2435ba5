package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.codex.identity.Credentials;
import dev.deskhand.codex.plan.Plan;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * Stores changes to graphs, then acts on them: it launches what was dispatched and stops what is no longer wanted. One
 * lock guards it and its ledger, and nothing under that lock waits for a worker.
 */
final class Engine implements AutoCloseable {
    /** How soon what another process has stored is noticed. */
    static final Duration POLL = Duration.ofMillis(250);

    /** A graph that this process moves on. */
    private static final class Drive {
        final Mandate mandate;
        final Map<String, Job> byCredential = new HashMap<>();

        Drive(Mandate mandate) {
            this.mandate = mandate;
        }
    }

    private final Lazy<String> owner = new Lazy<>(() -> Owners.fresh(ProcessHandle.current()));
    private final Ledger ledger;
    private final Consumer<Milestone> listener;
    private final Map<GraphId, Drive> drives = new HashMap<>();
    private final Map<GraphId, Map<String, Job>> jobs = new HashMap<>();
    private CompletableFuture<Boolean> changed = new CompletableFuture<>();

    Engine(Path file, Consumer<Milestone> listener) {
        ledger = new Ledger(file);
        this.listener = listener;
    }

    String owner() {
        return owner.get();
    }

    synchronized <T> T read(GraphId id, Function<Graph, T> look) {
        return look.apply(ledger.require(id));
    }

    synchronized List<GraphId> list(Function<Ledger, List<GraphId>> query) {
        return query.apply(ledger);
    }

    /** To be used under the lock, as inside {@link #read}. */
    Snapshot snapshot(Graph graph, Run run) {
        Map<String, Job> own = jobs.getOrDefault(graph.id, Map.of());
        return new Snapshot(
                graph,
                run,
                attempt -> attempt.owner.equals(owner()) ? own.containsKey(attempt.id) : Owners.lives(attempt.owner),
                System.currentTimeMillis());
    }

    /** The work must start a run if the graph is new. */
    synchronized Change declare(
            GraphId id, String declarer, Plan plan, JsonNode written, Mandate mandate, Consumer<Change> work) {
        return actOn(
                ledger.declare(
                        id,
                        declarer,
                        plan,
                        written,
                        mandate.settings().keepDays(),
                        advancing(id, Optional.of(mandate), work)),
                mandate.caller(),
                Optional.of(mandate));
    }

    /** @param offered takes over the graph's dispatching, if the work changes anything */
    synchronized Change change(GraphId id, Caller caller, Optional<Mandate> offered, Consumer<Change> work) {
        return actOn(ledger.change(id, advancing(id, offered, work)), caller, offered);
    }

    /** A job carries on under its own mandate if a later one was withdrawn, so that it never settles in vain. */
    synchronized void store(Job job, Consumer<Change> work) {
        boolean orphaned = !drives.containsKey(job.graph) && !job.isAbandoned();
        change(job.graph, job.mandate.caller(), Optional.of(job.mandate).filter(_ -> orphaned), work);
    }

    synchronized Optional<Job> holderOf(GraphId id, String credential) {
        return Optional.ofNullable(drives.get(id)).map(drive -> drive.byCredential.get(credential));
    }

    synchronized void finished(Job job) {
        jobs.computeIfPresent(job.graph, (_, own) -> {
            own.remove(job.attempt);
            return own.isEmpty() ? null : own;
        });
        job.over.complete(true);
        wake();
    }

    /** Tells whether the condition came to hold in time. It is tested under the lock. */
    boolean await(GraphId id, Deadline deadline, Predicate<Graph> condition) {
        while (true) {
            CompletableFuture<Boolean> next;
            synchronized (this) {
                if (condition.test(ledger.require(id))) {
                    return true;
                }
                next = changed;
            }
            deadline.checkCancelled();
            if (deadline.expired()) {
                return false;
            }
            var _ = deadline.within(POLL).completes(next);
        }
    }

    /** Dispatches no more for those callers. Completes when their workers have ended, which others must see to. */
    synchronized CompletableFuture<?> withdraw(Predicate<Caller> whose) {
        drives.values().stream()
                .flatMap(drive -> drive.byCredential.values().stream())
                .filter(job -> whose.test(job.mandate.caller()))
                .forEach(Job::abandon);
        drives.values().removeIf(drive -> whose.test(drive.mandate.caller()));
        List<Job> left = jobs.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(job -> whose.test(job.mandate.caller()))
                .toList();
        left.forEach(Job::abandon);
        return CompletableFuture.allOf(left.stream().map(job -> job.over).toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public synchronized void close() {
        drives.clear();
        ledger.close();
    }

    private Consumer<Change> advancing(GraphId id, Optional<Mandate> offered, Consumer<Change> work) {
        return change -> {
            work.accept(change);
            if (!change.facts.isEmpty()) {
                offered.or(() -> Optional.ofNullable(drives.get(id)).map(drive -> drive.mandate))
                        .ifPresent(mandate -> Dispatching.advance(
                                change, owner(), mandate.settings().maxWorkers()));
            }
        };
    }

    private Change actOn(Change change, Caller caller, Optional<Mandate> offered) {
        if (change.facts.isEmpty()) {
            return change;
        }
        Graph graph = change.graph;
        offered.ifPresent(mandate -> drives.merge(graph.id, new Drive(mandate), (earlier, later) -> {
            later.byCredential.putAll(earlier.byCredential);
            return later;
        }));
        for (Job job : jobs.getOrDefault(graph.id, Map.of()).values()) {
            if (!graph.attempt(job.attempt).wanted()) {
                job.interrupt();
            }
        }
        change.dispatched.forEach(attempt -> launch(graph, attempt, requireNonNull(drives.get(graph.id))));
        Milestone.of(change, caller).forEach(listener);
        wake();
        return change;
    }

    private void launch(Graph graph, Attempt attempt, Drive drive) {
        var job = new Job(this, graph.id, attempt.id, graph.plan.node(attempt.node), drive.mandate);
        String credential = Credentials.issue();
        drive.byCredential.put(credential, job);
        jobs.computeIfAbsent(graph.id, _ -> new LinkedHashMap<>()).put(attempt.id, job);
        List<Launcher.Input> inputs = attempt.inputs.stream()
                .map(graph::attempt)
                .map(source -> new Launcher.Input(source.node, source.accepted.orElseThrow()))
                .toList();
        job.start(new Launcher.Assignment(graph.id.name(), attempt.id, job.node, inputs, credential));
    }

    private void wake() {
        changed.complete(true);
        changed = new CompletableFuture<>();
    }
}
