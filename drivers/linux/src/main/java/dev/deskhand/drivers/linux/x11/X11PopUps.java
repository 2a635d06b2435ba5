package dev.deskhand.drivers.linux.x11;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.atspi.AtspiPopUp;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Lists the windows on screen that bypass the manager, apart from tooltips, which give way to the pointer. */
final class X11PopUps {
    private static final int VIEWABLE = 2;
    private static final int INPUT_OUTPUT = 1;
    private static final int MOST_WINDOWS = 2000;

    private X11PopUps() {}

    /** Lowest first. */
    static List<AtspiPopUp> of(X11Server server, Deadline deadline) {
        X11Connection connection = server.connection();
        var asked = new LinkedHashMap<Integer, CompletableFuture<X11Packet>>();
        int[] all = server.children(server.root(), deadline);
        Arrays.stream(all)
                .skip(Math.max(0, all.length - MOST_WINDOWS))
                .forEach(id -> asked.put(id, connection.ask(X11Protocol.getWindowAttributes(id))));
        // Some managers mark their frames as pop-ups are marked.
        Arrays.stream(server.property(server.root(), X11Atom.NET_CLIENT_LIST, deadline)
                        .numbers())
                .forEach(managed -> asked.remove(server.frameOf(managed, deadline)));
        var popUps = new ArrayList<AtspiPopUp>();
        asked.forEach((id, answer) -> {
            if (isPopUp(X11Connection.await(answer, deadline)) && !isTooltip(server, id, deadline)) {
                X11Packet place = connection.answerOrError(X11Protocol.getGeometry(id), deadline);
                if (!place.isError()) {
                    var bounds = new Rect(place.i16(12), place.i16(14), place.u16(16), place.u16(18));
                    // A compositor's or a recorder's overlay lets the pointer through, to a framed window.
                    if (asked.containsKey(server.topLevelAt(bounds.center(), deadline))) {
                        popUps.add(new AtspiPopUp(
                                server.owner(X11Connection.await(server.askOwner(id), deadline)), bounds));
                    }
                }
            }
        });
        return popUps;
    }

    private static boolean isPopUp(X11Packet attributes) {
        return !attributes.isError()
                && attributes.u16(12) == INPUT_OUTPUT
                && attributes.u8(26) == VIEWABLE
                && attributes.u8(27) != 0;
    }

    private static boolean isTooltip(X11Server server, int id, Deadline deadline) {
        return server.property(id, X11Atom.NET_WM_WINDOW_TYPE, deadline)
                .contains(server.atom(X11Atom.NET_WM_WINDOW_TYPE_TOOLTIP));
    }
}
