package dev.deskhand.drivers.linux.x11.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Asks RandR for the monitors each time: it is one round trip, and a remembered layout could be a moment behind. */
final class RandrMonitors {
    private static final int MAX_MONITORS = 64;

    /** X has no scale of its own: each toolkit enlarges as it sees fit. */
    private static final int SCALE = 1;

    private final X11Server server;
    private final X11Connection connection;
    private final Map<Integer, String> names = Collections.synchronizedMap(BoundedMap.newest(MAX_MONITORS));

    RandrMonitors(X11Server server) {
        this.server = server;
        connection = server.connection();
        if (server.has(X11Extension.RANDR)) {
            var _ = connection.ask(server.request(X11Extension.RANDR, 0).u32(1, 5));
        }
    }

    Rect whole(Deadline deadline) {
        X11Packet root = connection.answer(X11Protocol.getGeometry(server.root()), deadline);
        return new Rect(0, 0, root.u16(16), root.u16(18));
    }

    List<Display> list(Deadline deadline) {
        var asked = server.has(X11Extension.RANDR)
                ? connection.ask(server.request(X11Extension.RANDR, 42).u32(server.root(), 1))
                : null;
        Rect whole = whole(deadline);
        var displays = new ArrayList<Display>();
        X11Packet reply = asked == null ? null : X11Connection.await(asked, deadline);
        if (reply != null && !reply.isError()) {
            int at = X11Packet.HEAD;
            for (int index = 0; index < Math.min(reply.i32(12), MAX_MONITORS); index++) {
                var area = new Rect(reply.i16(at + 8), reply.i16(at + 10), reply.u16(at + 12), reply.u16(at + 14));
                String name = name(reply.i32(at), deadline);
                boolean primary = reply.u8(at + 4) != 0;
                area.intersection(whole)
                        .ifPresent(shown -> displays.add(Display.of(displays.size(), shown, SCALE, primary, name)));
                at += 24 + 4 * reply.u16(at + 6);
            }
        }
        if (displays.size() > 1) {
            return List.copyOf(displays);
        }
        Display only = displays.isEmpty() ? Display.of(0, whole, SCALE, true, "screen") : displays.getFirst();
        return List.of(Display.of(0, only.bounds(), SCALE, true, only.name()));
    }

    private String name(int atom, Deadline deadline) {
        String name = names.get(atom);
        if (name == null) {
            X11Packet reply = connection.answer(X11Protocol.getAtomName(atom), deadline);
            name = Texts.oneLine(new String(reply.bytes(X11Packet.HEAD, Math.min(reply.u16(8), 100)), UTF_8));
            names.put(atom, name);
        }
        return name;
    }
}
