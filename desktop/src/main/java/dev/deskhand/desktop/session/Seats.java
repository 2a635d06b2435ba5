package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Drivers;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Opens desktops. Callers with the same environment share one connection to their real desktop. */
final class Seats {
    private static final class Shared {
        private final CompletableFuture<Desktop> desktop = new CompletableFuture<>();
        private int users;
    }

    private final Drivers drivers;
    private final Map<Environment, Shared> natives = new HashMap<>();
    private final Map<String, InputQueue> sharedQueues = new ConcurrentHashMap<>();

    Seats(Drivers drivers) {
        this.drivers = drivers;
    }

    Seat take(Drivers.Request request, Caller caller, Deadline deadline) {
        return switch (request) {
            case Drivers.Request.Native _ -> share(request, caller, deadline);
            case Drivers.Request.Remote _ -> {
                Desktop desktop = drivers.open(request, caller, deadline);
                yield new Seat(request, desktop, queueOf(desktop), desktop::close);
            }
            case Drivers.Request.Sandbox _ -> sandbox(request, caller, deadline);
        };
    }

    void close() {
        sharedQueues.values().forEach(InputQueue::close);
    }

    private Seat sandbox(Drivers.Request request, Caller caller, Deadline deadline) {
        var mark = SandboxMark.place(caller);
        try {
            Desktop desktop = drivers.open(request, caller, deadline);
            return new Seat(request, desktop, InputQueue.unshared(), () -> {
                desktop.close();
                mark.remove();
            });
        } catch (RuntimeException e) {
            mark.remove();
            throw e;
        }
    }

    private Seat share(Drivers.Request request, Caller caller, Deadline deadline) {
        Shared shared;
        boolean first;
        synchronized (natives) {
            shared = natives.computeIfAbsent(caller.environment(), _ -> new Shared());
            first = shared.users++ == 0;
        }
        Runnable release = () -> leave(caller.environment(), shared);
        try {
            if (first) {
                shared.desktop.complete(drivers.open(request, caller, deadline));
            }
            Desktop desktop = deadline.await(shared.desktop, "connecting to the desktop");
            return new Seat(request, desktop, queueOf(desktop), release);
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
