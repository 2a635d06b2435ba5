package dev.deskhand.drivers.x11.windows;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.x11.server.Atom;
import dev.deskhand.drivers.x11.server.Core;
import dev.deskhand.drivers.x11.server.Property;
import dev.deskhand.drivers.x11.server.Server;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Packet;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** All the questions about one window, sent at once so that many windows cost one round trip. */
final class Inquiry {
    private static final List<Atom> PROPERTIES = List.of(
            Atom.NET_WM_NAME,
            Atom.WM_NAME,
            Atom.WM_CLASS,
            Atom.WM_STATE,
            Atom.NET_WM_STATE,
            Atom.NET_WM_DESKTOP,
            Atom.NET_WM_WINDOW_TYPE,
            Atom.GTK_FRAME_EXTENTS);
    private static final int VIEWABLE = 2;
    private static final int ICONIC = 3;
    private static final int EVERY_WORKSPACE = -1;
    private static final int MAX_TEXT = 500;

    private final Server server;
    private final int id;
    private final Deadline deadline;
    private final CompletableFuture<Packet> attributes;
    private final CompletableFuture<Packet> geometry;
    private final CompletableFuture<Packet> origin;
    private final CompletableFuture<Packet> owner;
    private final Map<Atom, CompletableFuture<Packet>> properties = new EnumMap<>(Atom.class);

    Inquiry(Server server, int id, Deadline deadline) {
        this.server = server;
        this.id = id;
        this.deadline = deadline;
        server.watch(id);
        PROPERTIES.forEach(name -> properties.put(name, server.askProperty(id, name)));
        owner = server.askOwner(id);
        attributes = server.connection().ask(Core.getWindowAttributes(id));
        geometry = server.connection().ask(Core.getGeometry(id));
        origin = server.connection().ask(Core.translate(id, server.root(), new Point(0, 0)));
    }

    /** Nothing if the window has gone, or is no program's ordinary window. */
    Optional<Window> window(int focused, int workspace, boolean managed) {
        if (answer(origin).isError()
                || answer(geometry).isError()
                || answer(attributes).isError()) {
            return Optional.empty();
        }
        boolean viewable = answer(attributes).u8(26) == VIEWABLE;
        boolean overridesManager = answer(attributes).u8(27) != 0;
        if ((!managed && (overridesManager || !viewable))
                || has(Atom.NET_WM_WINDOW_TYPE, Atom.NET_WM_WINDOW_TYPE_DESKTOP)
                || has(Atom.NET_WM_WINDOW_TYPE, Atom.NET_WM_WINDOW_TYPE_DOCK)) {
            return Optional.empty();
        }
        int home = property(Atom.NET_WM_DESKTOP).first(EVERY_WORKSPACE);
        boolean here = home == EVERY_WORKSPACE || workspace == EVERY_WORKSPACE || home == workspace;
        boolean minimized = has(Atom.NET_WM_STATE, Atom.NET_WM_STATE_HIDDEN)
                || (here && property(Atom.WM_STATE).first(0) == ICONIC);
        Property title = property(Atom.NET_WM_NAME).isSet() ? property(Atom.NET_WM_NAME) : property(Atom.WM_NAME);
        String[] classes = property(Atom.WM_CLASS).text().split("\0");
        return Optional.of(new Window(
                Integer.toUnsignedLong(id),
                Texts.cut(title.text(), MAX_TEXT),
                classes.length == 0 ? "" : Texts.cut(classes[classes.length - 1], MAX_TEXT),
                server.owner(answer(owner)),
                Shadow.of(property(Atom.GTK_FRAME_EXTENTS)).strip(outerBounds()),
                id == focused,
                viewable && here && !minimized,
                minimized,
                has(Atom.NET_WM_STATE, Atom.NET_WM_STATE_MAXIMIZED_HORZ)
                        && has(Atom.NET_WM_STATE, Atom.NET_WM_STATE_MAXIMIZED_VERT)));
    }

    private Rect outerBounds() {
        Packet at = answer(origin);
        Packet size = answer(geometry);
        return new Rect(at.i16(12), at.i16(14), size.u16(16), size.u16(18));
    }

    private boolean has(Atom list, Atom member) {
        return property(list).contains(server.atom(member));
    }

    private Property property(Atom name) {
        return new Property(answer(Objects.requireNonNull(properties.get(name))));
    }

    private Packet answer(CompletableFuture<Packet> asked) {
        return Connection.await(asked, deadline);
    }
}
