package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Property;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out who has grabbed the keyboard or the pointer. X tells only that somebody has, so the holder is taken to be
 * whoever shows a pop-up, or else whoever has the focus, or had it before we moved it.
 */
final class X11Grabs {
    private static final int ALREADY_GRABBED = 1;
    private static final int VIEWABLE = 2;
    private static final int INPUT_OUTPUT = 1;
    private static final int MAX_LOOKED_AT = 400;
    private static final List<X11Atom> NEVER_GRAB = List.of(
            X11Atom.NET_WM_WINDOW_TYPE_TOOLTIP,
            X11Atom.NET_WM_WINDOW_TYPE_NOTIFICATION,
            X11Atom.NET_WM_WINDOW_TYPE_DND);
    private static final List<X11Atom> MENUS =
            List.of(X11Atom.NET_WM_WINDOW_TYPE_POPUP_MENU, X11Atom.NET_WM_WINDOW_TYPE_DROPDOWN_MENU);

    private final X11Server server;

    /**
     * X refuses a grab for a window that is not shown only after it has looked for another's. So the attempt always
     * fails, and no program sees the focus events of a real grab.
     */
    private final Lazy<Integer> neverShown;

    private volatile @Nullable FocusMove lastMove;

    /** We took the focus from a window that held the keyboard. */
    private record FocusMove(int holder, int to) {}

    X11Grabs(X11Server server) {
        this.server = server;
        neverShown = new Lazy<>(server::hiddenWindow);
    }

    Optional<InputGrab> current(Deadline deadline) {
        var pointer = server.connection().ask(X11Protocol.grabPointer(neverShown.get()));
        boolean keys = isKeyboardGrabbed(deadline);
        boolean clicks = isTaken(X11Connection.await(pointer, deadline));
        if (!keys && !clicks) {
            return Optional.empty();
        }
        List<Integer> popups = popups(deadline);
        // A button that is down grabs the pointer too.
        if (popups.isEmpty() && !keys) {
            return Optional.empty();
        }
        int holder = popups.isEmpty() ? holderByFocus(deadline) : popups.getFirst();
        long pid = server.owner(X11Connection.await(server.askOwner(holder), deadline));
        List<Window> windows = X11WindowQuery.read(server, _ -> true, deadline).stream()
                .filter(window -> sameClient((int) window.id(), holder) || (pid != 0 && window.pid() == pid))
                .toList();
        boolean menu = (!popups.isEmpty() && sameClient(holder, server.manager(deadline)))
                || popups.stream().anyMatch(popup -> sameClient(popup, holder) && hasType(popup, MENUS, deadline));
        return Optional.of(new InputGrab(windows, keys, clicks, menu, !popups.isEmpty()));
    }

    /** To be called before the focus is moved. */
    void beforeFocusing(int window, Deadline deadline) {
        if (isKeyboardGrabbed(deadline)) {
            lastMove = new FocusMove(holderByFocus(deadline), window);
        }
    }

    private boolean isKeyboardGrabbed(Deadline deadline) {
        boolean grabbed =
                isTaken(server.connection().answerOrError(X11Protocol.grabKeyboard(neverShown.get()), deadline));
        if (!grabbed) {
            lastMove = null;
        }
        return grabbed;
    }

    private int holderByFocus(Deadline deadline) {
        int focused = server.focused(deadline);
        FocusMove move = lastMove;
        return move != null && move.to() == focused ? move.holder() : focused;
    }

    /** The windows that show above all that the manager arranges, topmost first. */
    private List<Integer> popups(Deadline deadline) {
        List<Integer> stack = Arrays.stream(server.children(server.root(), deadline))
                .boxed()
                .toList()
                .reversed();
        var asked = stack.stream()
                .limit(MAX_LOOKED_AT)
                .map(window -> server.connection().ask(X11Protocol.getWindowAttributes(window)))
                .toList();
        int manager = server.manager(deadline);
        var popups = new ArrayList<Integer>();
        for (int index = 0; index < asked.size(); index++) {
            X11Packet attributes = X11Connection.await(asked.get(index), deadline);
            int window = stack.get(index);
            if (attributes.isError() || attributes.u8(26) != VIEWABLE || window == manager) {
                continue;
            }
            // A manager need not mark its own menus, since it does not redirect itself.
            boolean marked = attributes.u8(27) != 0;
            if ((!marked && manager == 0) || holdsManagedWindow(window, deadline)) {
                break;
            } else if ((marked || (sameClient(window, manager) && attributes.u16(12) == INPUT_OUTPUT))
                    && !hasType(window, NEVER_GRAB, deadline)) {
                popups.add(window);
            }
        }
        return popups;
    }

    private boolean holdsManagedWindow(int frame, Deadline deadline) {
        return Arrays.stream(server.property(server.root(), X11Atom.NET_CLIENT_LIST, deadline)
                        .numbers())
                .anyMatch(managed -> server.frameOf(managed, deadline) == frame);
    }

    private boolean hasType(int window, List<X11Atom> types, Deadline deadline) {
        X11Property type = server.property(window, X11Atom.NET_WM_WINDOW_TYPE, deadline);
        return types.stream().anyMatch(one -> type.contains(server.atom(one)));
    }

    private boolean sameClient(int window, int other) {
        return ((window ^ other) & ~server.connection().setup().idMask()) == 0;
    }

    private static boolean isTaken(X11Packet reply) {
        return !reply.isError() && reply.u8(1) == ALREADY_GRABBED;
    }
}
