package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Property;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;

/** All the questions about one window, sent at once so that many windows cost one round trip. */
final class X11WindowQuery {
    private static final List<X11Atom> PROPERTIES = List.of(
            X11Atom.NET_WM_NAME,
            X11Atom.WM_NAME,
            X11Atom.WM_CLASS,
            X11Atom.WM_STATE,
            X11Atom.NET_WM_STATE,
            X11Atom.NET_WM_DESKTOP,
            X11Atom.NET_WM_WINDOW_TYPE,
            X11Atom.GTK_FRAME_EXTENTS);
    private static final int VIEWABLE = 2;
    private static final int ICONIC = 3;
    private static final int EVERY_WORKSPACE = -1;
    private static final int MAX_TEXT = 500;
    private static final int MAX_WINDOWS = 1000;

    private final X11Server server;
    private final int id;
    private final Deadline deadline;
    private final CompletableFuture<X11Packet> attributes;
    private final CompletableFuture<X11Packet> geometry;
    private final CompletableFuture<X11Packet> origin;
    private final CompletableFuture<X11Packet> owner;
    private final Map<X11Atom, CompletableFuture<X11Packet>> properties = new EnumMap<>(X11Atom.class);

    private X11WindowQuery(X11Server server, int id, Deadline deadline) {
        this.server = server;
        this.id = id;
        this.deadline = deadline;
        server.watch(id);
        PROPERTIES.forEach(name -> properties.put(name, server.askProperty(id, name)));
        owner = server.askOwner(id);
        attributes = server.connection().ask(X11Protocol.getWindowAttributes(id));
        geometry = server.connection().ask(X11Protocol.getGeometry(id));
        origin = server.connection().ask(X11Protocol.translate(id, server.root(), new Point(0, 0)));
    }

    /** Topmost first. Without a manager, the root's visible children are the windows. */
    static List<Window> read(X11Server server, IntPredicate wanted, Deadline deadline) {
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

    /** Nothing if the window has gone, or is no program's ordinary window. */
    private Optional<Window> window(int focused, int workspace, boolean managed) {
        if (answer(origin).isError()
                || answer(geometry).isError()
                || answer(attributes).isError()) {
            return Optional.empty();
        }
        boolean viewable = answer(attributes).u8(26) == VIEWABLE;
        boolean overridesManager = answer(attributes).u8(27) != 0;
        if ((!managed && (overridesManager || !viewable))
                || has(X11Atom.NET_WM_WINDOW_TYPE, X11Atom.NET_WM_WINDOW_TYPE_DESKTOP)
                || has(X11Atom.NET_WM_WINDOW_TYPE, X11Atom.NET_WM_WINDOW_TYPE_DOCK)) {
            return Optional.empty();
        }
        int home = property(X11Atom.NET_WM_DESKTOP).first(EVERY_WORKSPACE);
        boolean here = home == EVERY_WORKSPACE || workspace == EVERY_WORKSPACE || home == workspace;
        boolean minimized = has(X11Atom.NET_WM_STATE, X11Atom.NET_WM_STATE_HIDDEN)
                || (here && property(X11Atom.WM_STATE).first(0) == ICONIC);
        X11Property title =
                property(X11Atom.NET_WM_NAME).isSet() ? property(X11Atom.NET_WM_NAME) : property(X11Atom.WM_NAME);
        String[] classes = property(X11Atom.WM_CLASS).text().split("\0");
        return Optional.of(new Window(
                Integer.toUnsignedLong(id),
                Texts.cut(title.text(), MAX_TEXT),
                classes.length == 0 ? "" : Texts.cut(classes[classes.length - 1], MAX_TEXT),
                server.owner(answer(owner)),
                GtkShadowMargins.of(property(X11Atom.GTK_FRAME_EXTENTS)).strip(outerBounds()),
                id == focused,
                viewable && here && !minimized,
                minimized,
                has(X11Atom.NET_WM_STATE, X11Atom.NET_WM_STATE_MAXIMIZED_HORZ)
                        && has(X11Atom.NET_WM_STATE, X11Atom.NET_WM_STATE_MAXIMIZED_VERT),
                has(X11Atom.NET_WM_STATE, X11Atom.NET_WM_STATE_MODAL)));
    }

    private Rect outerBounds() {
        X11Packet at = answer(origin);
        X11Packet size = answer(geometry);
        return new Rect(at.i16(12), at.i16(14), size.u16(16), size.u16(18));
    }

    private boolean has(X11Atom list, X11Atom member) {
        return property(list).contains(server.atom(member));
    }

    private X11Property property(X11Atom name) {
        return new X11Property(answer(Objects.requireNonNull(properties.get(name))));
    }

    private X11Packet answer(CompletableFuture<X11Packet> asked) {
        return X11Connection.await(asked, deadline);
    }
}
