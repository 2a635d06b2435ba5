package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.appserver.OwnedThreads;
import dev.deskhand.codex.graph.Launcher;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.Sandbox;
import dev.deskhand.codex.plan.Validators;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.Children;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Starts workers, and keeps a {@link Host} for each calling thread and sandbox only while some worker uses it. */
public final class Workers {
    private record Key(String caller, String thread, Sandbox sandbox) {}

    private final Children children;
    private final OwnedThreads owned;
    private final Map<Key, Host> current = new HashMap<>();
    private final Map<Host, Integer> users = new HashMap<>();
    private final Map<Host, Caller> living = new ConcurrentHashMap<>();

    public Workers(Children children, OwnedThreads owned) {
        this.children = children;
        this.owned = owned;
    }

    /** Fails at once, with {@code sandbox_failed}, if the thread's call brought no sandbox to inherit. */
    public Launcher launcher(CallingThread parent, RoleSet roles, Validators validators) {
        var key = new Key(parent.caller().id(), parent.id(), parent.sandbox());
        return (assignment, report) -> {
            Host host = enter(key, parent);
            var worker = new CodexWorker(
                    host,
                    new Briefing(
                            assignment,
                            roles,
                            validators,
                            key.sandbox(),
                            parent.caller().workspace()),
                    report,
                    owned);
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
        List<Host> hosts = living.entrySet().stream()
                .filter(entry -> whose.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        hosts.forEach(Host::close);
        return CompletableFuture.allOf(hosts.stream().map(Host::gone).toArray(CompletableFuture<?>[]::new));
    }

    private synchronized Host enter(Key key, CallingThread parent) {
        Host host = current.get(key);
        if (host == null || host.isLost()) {
            Host fresh = new Host(parent, key.sandbox(), children).start();
            current.put(key, fresh);
            living.put(fresh, parent.caller());
            var _ = fresh.gone().thenRun(() -> living.remove(fresh));
            host = fresh;
        }
        users.merge(host, 1, Integer::sum);
        return host;
    }

    private synchronized void leave(Key key, Host host) {
        if (users.merge(host, -1, Integer::sum) == 0) {
            users.remove(host);
            current.remove(key, host);
            host.close();
        }
    }
}
