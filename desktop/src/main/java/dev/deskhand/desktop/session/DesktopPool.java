package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Opens desktops. Callers with the same environment share one connection to their real desktop. */
final class DesktopPool {
    private static final class Shared {
        private final CompletableFuture<Desktop> desktop = new CompletableFuture<>();
        private int users;
    }

    private final DesktopDrivers drivers;
    private final Map<Environment, Shared> natives = new HashMap<>();
    private final Map<String, InputQueue> sharedQueues = new ConcurrentHashMap<>();

    DesktopPool(DesktopDrivers drivers) {
        this.drivers = drivers;
    }

    DesktopLease take(DesktopOrigin origin, Caller caller, LiveConfig config, Deadline deadline) {
        return origin.request() instanceof Request.Native
                ? share(origin, caller, config, deadline)
                : elsewhere(origin, caller, config, deadline);
    }

    void close() {
        drivers.close();
        sharedQueues.values().forEach(InputQueue::close);
    }

    private DesktopLease elsewhere(DesktopOrigin origin, Caller caller, LiveConfig config, Deadline deadline) {
        var mark = SandboxMarkerFile.place(caller);
        try {
            String ticket = origin.ticket();
            Desktop desktop = ticket != null && origin.request() instanceof Request.Sandbox sandbox
                    ? drivers.provider(sandbox.provider()).reattach(sandbox, ticket, caller, deadline)
                    : drivers.open(origin.request(), caller, config, deadline);
            InputQueue queue = origin.request() instanceof Request.Remote ? queueOf(desktop) : InputQueue.unshared();
            return new DesktopLease(origin, desktop, queue, () -> {
                desktop.close();
                mark.remove();
            });
        } catch (RuntimeException e) {
            mark.remove();
            throw e;
        }
    }

    private DesktopLease share(DesktopOrigin origin, Caller caller, LiveConfig config, Deadline deadline) {
        Shared shared;
        boolean first;
        synchronized (natives) {
            shared = natives.computeIfAbsent(caller.environment(), _ -> new Shared());
            first = shared.users++ == 0;
        }
        Runnable release = () -> leave(caller.environment(), shared);
        try {
            if (first) {
                shared.desktop.complete(drivers.open(origin.request(), caller, config, deadline));
            }
            Desktop desktop = deadline.await(shared.desktop, "connecting to the desktop");
            return new DesktopLease(origin, desktop, queueOf(desktop), release);
        } catch (RuntimeException e) {
            if (first) {
                shared.desktop.completeExceptionally(e);
            }
            release.run();
            throw e;
        }
    }

    private void leave(Environment environment, Shared shared) {
        synchronized (natives) {
            if (--shared.users > 0) {
                return;
            }
            natives.remove(environment);
        }
        var _ = shared.desktop.thenAccept(Desktop::close);
    }

    private InputQueue queueOf(Desktop desktop) {
        return sharedQueues.computeIfAbsent(desktop.describe().identity(), InputQueue::sharedAs);
    }
}
