package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.codex.appserver.AttemptCredentials;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.ChangeSignal;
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
import org.jspecify.annotations.Nullable;

/**
 * Stores changes to graphs, then acts on them: it launches what was dispatched and stops what is no longer wanted. One
 * lock guards it and its store, and nothing under that lock waits for a worker.
 */
final class GraphEngine implements AutoCloseable {
    /** How soon what another process has stored is noticed. */
    static final Duration POLL = Duration.ofMillis(250);

    private final Lazy<String> owner = new Lazy<>(() -> AttemptOwners.fresh(ProcessHandle.current()));
    private final GraphStore store;
    private final Consumer<GraphMilestone> listener;

    /** Of the graphs that this process moves on. */
    private final Map<GraphId, LaunchAuthority> authorities = new HashMap<>();

    private final Map<String, AttemptSupervisor> byCredential = new HashMap<>();
    private final Map<GraphId, Map<String, AttemptSupervisor>> supervisors = new HashMap<>();
    private final ChangeSignal changed = new ChangeSignal();

    GraphEngine(Path file, Consumer<GraphMilestone> listener) {
        store = new GraphStore(file);
        this.listener = listener;
    }

    String owner() {
        return owner.get();
    }

    synchronized <T> T read(GraphId id, Function<GraphState, T> look) {
        return look.apply(store.require(id));
    }

    synchronized List<GraphId> list(Function<GraphStore, List<GraphId>> query) {
        return query.apply(store);
    }

    /** To be used under the lock, as inside {@link #read}. */
    RunInspector inspect(GraphState graph, GraphRun run) {
        Map<String, AttemptSupervisor> own = supervisors.getOrDefault(graph.id, Map.of());
        Predicate<NodeAttempt> watched = attempt ->
                attempt.owner.equals(owner()) ? own.containsKey(attempt.id) : AttemptOwners.isAlive(attempt.owner);
        return new RunInspector(graph, run, watched, System.currentTimeMillis());
    }

    /** The work must start a run if the graph is new. */
    synchronized GraphTransaction declare(
            GraphId id, String declarer, GraphPlan plan, LaunchAuthority authority, Consumer<GraphTransaction> work) {

        Optional<LaunchAuthority> offered = Optional.of(authority);
        int keepDays = authority.settings().keepDays();
        return actOn(
                store.declare(id, declarer, plan, keepDays, advancing(id, offered, work)), authority.caller(), offered);
    }

    /** @param offered takes over the graph's dispatching, if the work changes anything */
    synchronized GraphTransaction change(
            GraphId id, Caller caller, Optional<LaunchAuthority> offered, Consumer<GraphTransaction> work) {
        return actOn(store.change(id, advancing(id, offered, work)), caller, offered);
    }

    /** A supervisor carries on under its own authority if a later one was withdrawn, so that it never settles in vain. */
    synchronized GraphTransaction store(AttemptSupervisor supervisor, Consumer<GraphTransaction> work) {
        boolean orphaned = !authorities.containsKey(supervisor.graph) && !supervisor.isAbandoned();
        Optional<LaunchAuthority> offered = Optional.of(supervisor.authority).filter(_ -> orphaned);
        return change(supervisor.graph, supervisor.authority.caller(), offered, work);
    }

    synchronized @Nullable AttemptSupervisor holderOf(String credential) {
        return byCredential.get(credential);
    }

    synchronized void finished(AttemptSupervisor supervisor) {
        supervisors.computeIfPresent(supervisor.graph, (_, own) -> {
            own.remove(supervisor.attempt);
            return own.isEmpty() ? null : own;
        });
        supervisor.over.complete(true);
        changed.raise();
    }

    /** Tells whether the condition came to hold in time. It is tested under the lock. */
    boolean await(GraphId id, Deadline deadline, Predicate<GraphState> condition) {
        return changed.until(() -> read(id, condition::test), POLL, deadline);
    }

    /** Dispatches no more for those callers. Completes when their workers have ended, which others must see to. */
    synchronized CompletableFuture<?> withdraw(Predicate<Caller> whose) {
        Predicate<AttemptSupervisor> theirs = supervisor -> whose.test(supervisor.authority.caller());
        byCredential.values().stream().filter(theirs).forEach(AttemptSupervisor::abandon);
        byCredential.values().removeIf(theirs);
        authorities.values().removeIf(authority -> whose.test(authority.caller()));
        return CompletableFuture.allOf(supervisors.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(theirs)
                .map(supervisor -> supervisor.over)
                .toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public synchronized void close() {
        authorities.clear();
        store.close();
    }

    private Consumer<GraphTransaction> advancing(
            GraphId id, Optional<LaunchAuthority> offered, Consumer<GraphTransaction> work) {
        return transaction -> {
            work.accept(transaction);
            LaunchAuthority authority = offered.orElse(authorities.get(id));
            if (authority != null && !transaction.facts.isEmpty()) {
                NodeDispatcher.advance(
                        transaction, owner(), authority.settings().maxWorkers());
            }
        };
    }

    private GraphTransaction actOn(GraphTransaction transaction, Caller caller, Optional<LaunchAuthority> offered) {
        if (transaction.facts.isEmpty()) {
            return transaction;
        }
        GraphState graph = transaction.graph;
        offered.ifPresent(authority -> authorities.put(graph.id, authority));
        supervisors.getOrDefault(graph.id, Map.of()).forEach((attempt, supervisor) -> {
            if (!graph.attempt(attempt).wanted()) {
                supervisor.interrupt();
            }
        });
        transaction.dispatched.forEach(attempt -> launch(graph, attempt, requireNonNull(authorities.get(graph.id))));
        GraphMilestone.of(transaction, caller).forEach(listener);
        changed.raise();
        return transaction;
    }

    private void launch(GraphState graph, NodeAttempt attempt, LaunchAuthority authority) {
        var supervisor = new AttemptSupervisor(this, graph.id, attempt.id, graph.plan.node(attempt.node), authority);
        String credential = AttemptCredentials.issue();
        byCredential.put(credential, supervisor);
        supervisors.computeIfAbsent(graph.id, _ -> new LinkedHashMap<>()).put(attempt.id, supervisor);
        List<WorkerLauncher.Input> inputs = attempt.inputs.stream()
                .map(graph::attempt)
                .map(source -> new WorkerLauncher.Input(source.node, source.accepted.orElseThrow()))
                .toList();
        supervisor.start(
                new WorkerLauncher.Assignment(graph.id.name(), attempt.id, supervisor.node, inputs, credential));
    }
}
