package dev.deskhand.drivers.linux.x11.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/** One life of an X server. Atoms, windows and extensions mean nothing to the next. */
public final class X11Server {
    private static final int MAX_PROPERTY_WORDS = 4096;
    private static final int MAX_ANCESTORS = 64;
    private static final int POINTER_ROOT = 1;

    private final X11Connection connection;
    private final LongUnaryOperator hostPid;
    private final int[] atoms = new int[X11Atom.values().length];
    private final Map<X11Extension, X11Packet> extensions = new EnumMap<>(X11Extension.class);

    private X11Server(X11Connection connection, LongUnaryOperator hostPid, Deadline deadline) {
        this.connection = connection;
        this.hostPid = hostPid;
        var replies = new ArrayDeque<CompletableFuture<X11Packet>>();
        for (X11Atom atom : X11Atom.values()) {
            replies.add(connection.ask(X11Protocol.internAtom(atom.spelling)));
        }
        for (X11Extension extension : X11Extension.values()) {
            replies.add(connection.ask(X11Protocol.queryExtension(extension.spelling)));
        }
        // Qt addresses its answers to pings to those who watch the root's own structure.
        connection.send(X11Protocol.selectEvents(
                root(), X11Protocol.PROPERTY_CHANGE | X11Protocol.STRUCTURE_NOTIFY | X11Protocol.SUBSTRUCTURE_NOTIFY));
        X11Connection.await(replies.getLast(), deadline);
        for (X11Atom atom : X11Atom.values()) {
            atoms[atom.ordinal()] =
                    X11Connection.await(replies.remove(), deadline).i32(8);
        }
        for (X11Extension extension : X11Extension.values()) {
            X11Packet answer = X11Connection.await(replies.remove(), deadline);
            if (!answer.isError() && answer.u8(8) != 0) {
                extensions.put(extension, answer);
            }
        }
    }

    /**
     * Connects, and hands the server to its user. The connection is closed if that fails.
     *
     * @param hostPid turns a process id as the server knows it into ours, or 0
     */
    public static <T> T open(
            X11Endpoint endpoint, LongUnaryOperator hostPid, Deadline deadline, Function<X11Server, T> user) {
        X11Connection connection = X11Connection.open(endpoint, deadline);
        try {
            return user.apply(new X11Server(connection, hostPid, deadline));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    public X11Connection connection() {
        return connection;
    }

    public int root() {
        return connection.setup().root();
    }

    public int atom(X11Atom atom) {
        return atoms[atom.ordinal()];
    }

    public boolean has(X11Extension extension) {
        return extensions.containsKey(extension);
    }

    public X11Request request(X11Extension extension, int minor) {
        return new X11Request(present(extension).u8(9), minor);
    }

    public int firstEvent(X11Extension extension) {
        return present(extension).u8(10);
    }

    public CompletableFuture<X11Packet> askProperty(int window, X11Atom name) {
        return connection.ask(X11Protocol.getProperty(window, atom(name), 0, MAX_PROPERTY_WORDS, false));
    }

    public X11Property property(int window, X11Atom name, Deadline deadline) {
        return new X11Property(X11Connection.await(askProperty(window, name), deadline));
    }

    /** Has the server tell us when another client's window changes a property. */
    public void watch(int window) {
        if (window != root()) {
            connection.send(X11Protocol.selectEvents(window, X11Protocol.PROPERTY_CHANGE));
        }
    }

    /** A new window that is never shown. Its property changes are reported. */
    public int hiddenWindow() {
        int id = connection.freshId();
        connection.send(X11Protocol.createHiddenWindow(id, root()));
        return id;
    }

    public X11Request message(int window, X11Atom type, int... data) {
        return new X11Request(X11Protocol.CLIENT_MESSAGE, 32)
                .u32(window, atom(type))
                .u32(data);
    }

    public void tellManager(int window, X11Atom type, int... data) {
        int mask = X11Protocol.SUBSTRUCTURE_NOTIFY | X11Protocol.SUBSTRUCTURE_REDIRECT;
        connection.send(X11Protocol.sendEvent(root(), mask, message(window, type, data)));
    }

    /** The window through which a running window manager names itself, or 0. A crashed one leaves a dead id behind. */
    public int manager(Deadline deadline) {
        X11Atom name = X11Atom.NET_SUPPORTING_WM_CHECK;
        int check = property(root(), name, deadline).first(0);
        return check != 0 && property(check, name, deadline).isSet() ? check : 0;
    }

    /** Starts collecting the events that match; do so before sending what causes them. */
    public X11EventQueue expect(Predicate<X11Packet> wanted) {
        return new X11EventQueue(connection, wanted);
    }

    public boolean isPropertyChange(X11Packet event, int window, X11Atom name) {
        return event.code() == X11Protocol.PROPERTY_NOTIFY && event.i32(4) == window && event.i32(8) == atom(name);
    }

    /** The server's clock, which requests about focus and selections should carry. */
    public int now(Deadline deadline) {
        int window = hiddenWindow();
        try (X11EventQueue change = expect(event -> isPropertyChange(event, window, X11Atom.DESKHAND))) {
            connection.send(X11Protocol.setProperty(window, atom(X11Atom.DESKHAND), atom(X11Atom.INTEGER), 0));
            return change.take(deadline, "waiting for the X server").i32(12);
        } finally {
            connection.send(X11Protocol.destroyWindow(window));
        }
    }

    /** The windows directly inside another, the lowest first. */
    public int[] children(int window, Deadline deadline) {
        X11Packet tree = connection.answerOrError(X11Protocol.queryTree(window), deadline);
        return tree.isError() ? new int[0] : tree.ints(X11Packet.HEAD, tree.u16(16));
    }

    /** The child of the root that holds a window, which may be the window itself. */
    public int frameOf(int window, Deadline deadline) {
        int frame = window;
        for (int step = 0; step < MAX_ANCESTORS; step++) {
            X11Packet tree = connection.answerOrError(X11Protocol.queryTree(frame), deadline);
            if (tree.isError() || tree.i32(12) == root()) {
                break;
            }
            frame = tree.i32(12);
        }
        return frame;
    }

    /** The top-level window that keys go to, or 0. */
    public int focused(Deadline deadline) {
        int window = connection.answer(X11Protocol.getInputFocus(), deadline).i32(8);
        if (window == POINTER_ROOT || window == root()) {
            X11Packet pointer = connection.answer(X11Protocol.queryPointer(root()), deadline);
            return topLevelAt(new Point(pointer.i16(16), pointer.i16(18)), deadline);
        }
        for (int step = 0; window != 0 && step < MAX_ANCESTORS; step++) {
            CompletableFuture<X11Packet> asked = connection.ask(X11Protocol.queryTree(window));
            boolean managed = property(window, X11Atom.WM_STATE, deadline).isSet();
            X11Packet tree = X11Connection.await(asked, deadline);
            int parent = tree.isError() ? 0 : tree.i32(12);
            if (managed || parent == root()) {
                return window;
            }
            window = parent;
        }
        return 0;
    }

    /** The managed window under a point, its frame included; else whichever child of the root is there; else 0. */
    public int topLevelAt(Point point, Deadline deadline) {
        X11Request question = X11Protocol.translate(root(), root(), point);
        int outermost = connection.answer(question, deadline).i32(8);
        var candidates = new ArrayList<>(outermost == 0 ? List.<Integer>of() : List.of(outermost));
        for (int next = 0; next < Math.min(candidates.size(), MAX_ANCESTORS); next++) {
            int window = candidates.get(next);
            if (property(window, X11Atom.WM_STATE, deadline).isSet()) {
                return window;
            }
            // Topmost first, since a frame's many small parts lie below the client.
            candidates.addAll(
                    Arrays.stream(children(window, deadline)).boxed().toList().reversed());
        }
        return outermost;
    }

    /** Asks who owns a window. The server's own record is preferred: a program in a container claims its inner id. */
    public CompletableFuture<X11Packet> askOwner(int window) {
        return has(X11Extension.RESOURCES)
                ? connection.ask(request(X11Extension.RESOURCES, 4).u32(1, window, 2))
                : askProperty(window, X11Atom.NET_WM_PID);
    }

    /** The process id on our machine in an answer to {@link #askOwner}, or 0. */
    public long owner(X11Packet answer) {
        int pid = has(X11Extension.RESOURCES)
                ? (answer.isError() || answer.i32(8) == 0 ? 0 : answer.i32(X11Packet.HEAD + 12))
                : new X11Property(answer).first(0);
        // Over TCP, as through ssh, the server and its programs are on another machine.
        return pid > 0 && connection.passesDescriptors() ? hostPid.applyAsLong(pid) : 0;
    }

    private X11Packet present(X11Extension extension) {
        X11Packet found = extensions.get(extension);
        if (found == null) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this X server lacks the " + extension.spelling + " extension",
                    "enable it in the server, or start a sandbox with computer_start image \"desktop\"");
        }
        return found;
    }
}
