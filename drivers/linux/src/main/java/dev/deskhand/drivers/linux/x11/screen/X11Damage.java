package dev.deskhand.drivers.linux.x11.screen;

import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The server reports one drawing and then stays silent until asked again, so an unwatched screen costs nothing. */
final class X11Damage implements ScreenDamage {
    private static final int REPORT_NON_EMPTY = 3;

    private final X11Server server;
    private final X11Connection connection;
    private final ChangeSignal drawn = new ChangeSignal();
    private final Lazy<Integer> watch = new Lazy<>(this::start);

    X11Damage(X11Server server) {
        this.server = server;
        connection = server.connection();
    }

    @Override
    public CompletableFuture<?> next(Deadline deadline) {
        int id = watch.get();
        // Lets a report of earlier drawing pass, such as the one that a new watch starts with.
        connection.sync(List.of(), deadline);
        CompletableFuture<?> next = drawn.next();
        connection.sync(List.of(server.request(X11Extension.DAMAGE, 3).u32(id, 0, 0)), deadline);
        return next;
    }

    private int start() {
        int id = connection.freshId();
        int notify = server.firstEvent(X11Extension.DAMAGE);
        var _ = connection.listen(event -> {
            if (event.code() == notify) {
                drawn.raise();
            }
        });
        var _ = connection.lost().thenRun(drawn::raise);
        var _ = connection.ask(server.request(X11Extension.DAMAGE, 0).u32(1, 1));
        connection.send(server.request(X11Extension.DAMAGE, 1).u32(id, server.root(), REPORT_NON_EMPTY));
        return id;
    }
}
