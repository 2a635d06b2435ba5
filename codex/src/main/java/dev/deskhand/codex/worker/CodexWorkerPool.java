package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.ChildProcesses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Starts workers, and keeps a {@link WorkerHost} for each calling thread and sandbox only while some worker uses it. */
public final class CodexWorkerPool {
    private record Key(String caller, String thread, CodexSandbox sandbox) {}

    private final ChildProcesses children;
    private final LiveThreads liveThreads;
    private final Map<Key, WorkerHost> current = new HashMap<>();
    private final Map<WorkerHost, Integer> users = new HashMap<>();
    private final Map<WorkerHost, Caller> living = new ConcurrentHashMap<>();

    public CodexWorkerPool(ChildProcesses children, LiveThreads liveThreads) {
        this.children = children;
        this.liveThreads = liveThreads;
    }

    /** Fails at once, with {@code sandbox_failed}, if the thread's call brought no sandbox to inherit. */
    public WorkerLauncher launcher(CallingThread parent, RoleSet roles, OutcomeValidators validators) {
        var key = new Key(parent.caller().id(), parent.id(), parent.sandbox());
        return (assignment, report) -> {
            WorkerHost host = enter(key, parent);
            var worker = new CodexWorker(
                    host,
                    new WorkerPrompt(
                            assignment,
                            roles,
                            validators,
                            key.sandbox(),
                            parent.caller().workspace()),
                    report,
                    liveThreads);
            Thread.ofVirtual().name("worker-" + assignment.attempt()).start(() -> {
                try {
                    worker.run();
                } finally {
                    leave(key, host);
                }
            });
            return worker;
        };
    }

    /** Ends the processes of those callers' workers. Completes when they are gone. */
    public CompletableFuture<?> end(Predicate<Caller> whose) {
        List<WorkerHost> hosts = living.entrySet().stream()
                .filter(entry -> whose.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        hosts.forEach(WorkerHost::close);
        return CompletableFuture.allOf(hosts.stream().map(WorkerHost::gone).toArray(CompletableFuture<?>[]::new));
    }

    private synchronized WorkerHost enter(Key key, CallingThread parent) {
        WorkerHost host = current.get(key);
        if (host == null || host.isLost()) {
            WorkerHost fresh = new WorkerHost(parent, key.sandbox(), children).start();
            current.put(key, fresh);
            living.put(fresh, parent.caller());
            var _ = fresh.gone().thenRun(() -> living.remove(fresh));
            host = fresh;
        }
        users.merge(host, 1, Integer::sum);
        return host;
    }

    private synchronized void leave(Key key, WorkerHost host) {
        if (users.merge(host, -1, Integer::sum) == 0) {
            users.remove(host);
            current.remove(key, host);
            host.close();
        }
    }
}
