package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.process.ChildProcesses;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Starts workers, and keeps a {@link WorkerHost} for each calling thread, sandbox and policy only while some worker uses it. */
public final class CodexWorkerPool {
    private record Key(String caller, String thread, CodexSandbox sandbox, WorkerPolicy policy) {}

    private final ChildProcesses children;
    private final LiveThreads liveThreads;
    private final SharedPool<Key, WorkerHost> hosts = new SharedPool<>(
            Duration.ZERO, WorkerHost::isLost, host -> host.end().join());

    public CodexWorkerPool(ChildProcesses children, LiveThreads liveThreads) {
        this.children = children;
        this.liveThreads = liveThreads;
    }

    /** Fails at once, with {@code sandbox_failed}, if the thread's call brought no sandbox to inherit. */
    public WorkerLauncher launcher(CallingThread parent, Caller acting, RoleSet roles, OutcomeValidators validators) {
        CodexSandbox inherited = parent.sandbox();
        return (assignment, report) -> {
            var declarers = Stream.of(parent.caller().role(), acting.role()).filter(Objects::nonNull);
            var policy = WorkerPolicy.of(roles, assignment.node().agent(), declarers);
            var key = new Key(parent.caller().id(), parent.id(), policy.narrow(inherited), policy);
            var host = hosts.lease(key, () -> new WorkerHost(parent, key.sandbox(), policy, children));
            var worker =
                    new CodexWorker(host.value(), new WorkerPrompt(assignment, roles, validators), report, liveThreads);
            Thread.ofVirtual().name("worker-" + assignment.attempt()).start(() -> {
                try (host) {
                    worker.run();
                }
            });
            return worker;
        };
    }

    /** Ends the processes of those callers' workers. Completes when they are gone. */
    public CompletableFuture<?> end(Predicate<Caller> whose) {
        return CompletableFuture.allOf(hosts.values().stream()
                .filter(host -> whose.test(host.parent.caller()))
                .map(WorkerHost::end)
                .toArray(CompletableFuture<?>[]::new));
    }
}
