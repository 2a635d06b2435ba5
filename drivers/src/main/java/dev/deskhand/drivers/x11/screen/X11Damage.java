package dev.deskhand.drivers.x11.screen;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Damage;
import dev.deskhand.drivers.x11.server.Extension;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.server.Signal;
import dev.deskhand.drivers.x11.wire.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The server reports one drawing and then stays silent until asked again, so an unwatched screen costs nothing. */
final class X11Damage implements Damage {
    private static final int REPORT_NON_EMPTY = 3;

    private final Server server;
    private final Connection connection;
    private final Signal drawn = new Signal();
    private final Lazy<Integer> watch = new Lazy<>(this::start);

    X11Damage(Server server) {
        this.server = server;
        connection = server.connection();
    }

    @Override
    public CompletableFuture<?> next(Deadline deadline) {
        int id = watch.get();
        // Lets a report of earlier drawing pass, such as the one that a new watch starts with.
        connection.sync(List.of(), deadline);
        CompletableFuture<?> next = drawn.next();
        connection.sync(List.of(server.request(Extension.DAMAGE, 3).u32(id, 0, 0)), deadline);
        return next;
    }

    private int start() {
        int id = connection.freshId();
        int notify = server.firstEvent(Extension.DAMAGE);
        var _ = connection.listen(event -> {
            if (event.code() == notify) {
                drawn.raise();
            }
        });
        var _ = connection.lost().thenRun(drawn::raise);
        var _ = connection.ask(server.request(Extension.DAMAGE, 0).u32(1, 1));
        connection.send(server.request(Extension.DAMAGE, 1).u32(id, server.root(), REPORT_NON_EMPTY));
        return id;
    }
}
