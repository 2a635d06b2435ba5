package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Property;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Reads which windows there are. */
final class X11WindowLister {
    private static final int MAX_WINDOWS = 1000;

    private final X11Server server;

    X11WindowLister(X11Server server) {
        this.server = server;
    }

    List<Window> all(Deadline deadline) {
        return read(_ -> true, deadline);
    }

    Optional<Window> find(long id, Deadline deadline) {
        return read(candidate -> Integer.toUnsignedLong(candidate) == id, deadline).stream()
                .findFirst();
    }

    /** Topmost first. Without a manager, the root's visible children are the windows. */
    private List<Window> read(IntPredicate wanted, Deadline deadline) {
        var stacking = server.askProperty(server.root(), X11Atom.NET_CLIENT_LIST_STACKING);
        var unordered = server.askProperty(server.root(), X11Atom.NET_CLIENT_LIST);
        var current = server.askProperty(server.root(), X11Atom.NET_CURRENT_DESKTOP);
        boolean managed = server.manager(deadline) != 0;
        var listed = new X11Property(X11Connection.await(stacking, deadline));
        if (!listed.isSet()) {
            listed = new X11Property(X11Connection.await(unordered, deadline));
        }
        int[] ids = managed ? listed.numbers() : server.children(server.root(), deadline);
        var queries = new ArrayList<X11WindowQuery>();
        for (int index = ids.length - 1; index >= 0 && queries.size() < MAX_WINDOWS; index--) {
            if (wanted.test(ids[index])) {
                queries.add(new X11WindowQuery(server, ids[index], deadline));
            }
        }
        int focused = server.focused(deadline);
        int workspace = new X11Property(X11Connection.await(current, deadline)).first(-1);
        return queries.stream()
                .flatMap(query -> query.window(focused, workspace, managed).stream())
                .toList();
    }
}
