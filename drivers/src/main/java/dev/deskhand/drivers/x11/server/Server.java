package dev.deskhand.drivers.x11.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.x11.wire.Connection;
import dev.deskhand.drivers.x11.wire.Packet;
import dev.deskhand.drivers.x11.wire.Request;
import dev.deskhand.ui.geometry.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/** One life of an X server. Atoms, windows and extensions mean nothing to the next. */
public final class Server {
    private static final int MAX_PROPERTY_WORDS = 4096;
    private static final int MAX_ANCESTORS = 64;
    private static final int POINTER_ROOT = 1;

    private final Connection connection;
    private final LongUnaryOperator hostPid;
    private final int[] atoms = new int[Atom.values().length];
    private final Map<Extension, Packet> extensions = new EnumMap<>(Extension.class);

    /** @param hostPid turns a process id as the server knows it into ours, or 0 */
    public Server(Connection connection, LongUnaryOperator hostPid, Deadline deadline) {
        this.connection = connection;
        this.hostPid = hostPid;
        var replies = new ArrayList<CompletableFuture<Packet>>();
        for (Atom atom : Atom.values()) {
            replies.add(connection.ask(Core.internAtom(atom.spelling().getBytes(US_ASCII))));
        }
        for (Extension extension : Extension.values()) {
            replies.add(connection.ask(Core.queryExtension(extension.spelling().getBytes(US_ASCII))));
        }
        // Qt addresses its answers to pings to those who watch the root's own structure.
        connection.send(
                Core.selectEvents(root(), Core.PROPERTY_CHANGE | Core.STRUCTURE_NOTIFY | Core.SUBSTRUCTURE_NOTIFY));
        Connection.await(replies.getLast(), deadline);
        var answers = replies.iterator();
        for (Atom atom : Atom.values()) {
            atoms[atom.ordinal()] = Connection.await(answers.next(), deadline).i32(8);
        }
        for (Extension extension : Extension.values()) {
            Packet answer = Connection.await(answers.next(), deadline);
            if (!answer.isError() && answer.u8(8) != 0) {
                extensions.put(extension, answer);
            }
        }
    }

    public Connection connection() {
        return connection;
    }

    public int root() {
        return connection.setup().root();
    }

    public int atom(Atom atom) {
        return atoms[atom.ordinal()];
    }

    public boolean has(Extension extension) {
        return extensions.containsKey(extension);
    }

    public Request request(Extension extension, int minor) {
        return new Request(present(extension).u8(9), minor);
    }

    public int firstEvent(Extension extension) {
        return present(extension).u8(10);
    }

    public CompletableFuture<Packet> askProperty(int window, Atom name) {
        return connection.ask(Core.getProperty(window, atom(name), 0, MAX_PROPERTY_WORDS, false));
    }

    public Property property(int window, Atom name, Deadline deadline) {
        return new Property(Connection.await(askProperty(window, name), deadline));
    }

    /** Has the server tell us when another client's window changes a property. */
    public void watch(int window) {
        if (window != root()) {
            connection.send(Core.selectEvents(window, Core.PROPERTY_CHANGE));
        }
    }

    /** A new window that is never shown. Its property changes are reported. */
    public int hiddenWindow() {
        int id = connection.freshId();
        connection.send(Core.createHiddenWindow(id, root()));
        return id;
    }

    public Request message(int window, Atom type, int... data) {
        return new Request(Core.CLIENT_MESSAGE, 32).u32(window, atom(type)).u32(data);
    }

    public void tellManager(int window, Atom type, int... data) {
        int mask = Core.SUBSTRUCTURE_NOTIFY | Core.SUBSTRUCTURE_REDIRECT;
        connection.send(Core.sendEvent(root(), mask, message(window, type, data)));
    }

    /** The window through which a running window manager names itself, or 0. A crashed one leaves a dead id behind. */
    public int manager(Deadline deadline) {
        int check = property(root(), Atom.NET_SUPPORTING_WM_CHECK, deadline).first(0);
        return check != 0
                        && property(check, Atom.NET_SUPPORTING_WM_CHECK, deadline)
                                .isSet()
                ? check
                : 0;
    }

    /** Starts collecting the events that match; do so before sending what causes them. */
    public Events expect(Predicate<Packet> wanted) {
        return new Events(connection, wanted);
    }

    public boolean isPropertyChange(Packet event, int window, Atom name) {
        return event.code() == Core.PROPERTY_NOTIFY && event.i32(4) == window && event.i32(8) == atom(name);
    }

    /** The server's clock, which requests about focus and selections should carry. */
    public int now(Deadline deadline) {
        int window = hiddenWindow();
        try (Events change = expect(event -> isPropertyChange(event, window, Atom.DESKHAND))) {
            connection.send(Core.setProperty(window, atom(Atom.DESKHAND), atom(Atom.INTEGER), 0));
            return change.take(deadline, "waiting for the X server").i32(12);
        } finally {
            connection.send(Core.destroyWindow(window));
        }
    }

    /** The windows directly inside another, the lowest first. */
    public int[] children(int window, Deadline deadline) {
        Packet tree = Connection.await(connection.ask(Core.queryTree(window)), deadline);
        return tree.isError() ? new int[0] : tree.ints(Packet.HEAD, tree.u16(16));
    }

    /** The child of the root that holds a window, which may be the window itself. */
    public int frameOf(int window, Deadline deadline) {
        int frame = window;
        for (int step = 0; step < MAX_ANCESTORS; step++) {
            Packet tree = Connection.await(connection.ask(Core.queryTree(frame)), deadline);
            if (tree.isError() || tree.i32(12) == root()) {
                break;
            }
            frame = tree.i32(12);
        }
        return frame;
    }

    /** The top-level window that keys go to, or 0. */
    public int focused(Deadline deadline) {
        int window = connection.answer(Core.getInputFocus(), deadline).i32(8);
        if (window == POINTER_ROOT || window == root()) {
            Packet pointer = connection.answer(Core.queryPointer(root()), deadline);
            return topLevelAt(new Point(pointer.i16(16), pointer.i16(18)), deadline);
        }
        for (int step = 0; window != 0 && step < MAX_ANCESTORS; step++) {
            CompletableFuture<Packet> asked = connection.ask(Core.queryTree(window));
            boolean managed = property(window, Atom.WM_STATE, deadline).isSet();
            Packet tree = Connection.await(asked, deadline);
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
        int outermost = connection
                .answer(Core.translate(root(), root(), point), deadline)
                .i32(8);
        var candidates = new ArrayList<>(outermost == 0 ? List.<Integer>of() : List.of(outermost));
        for (int next = 0; next < Math.min(candidates.size(), MAX_ANCESTORS); next++) {
            int window = candidates.get(next);
            if (property(window, Atom.WM_STATE, deadline).isSet()) {
                return window;
            }
            // Topmost first, since a frame's many small parts lie below the client.
            Arrays.stream(children(window, deadline))
                    .boxed()
                    .toList()
                    .reversed()
                    .forEach(candidates::add);
        }
        return outermost;
    }

    /** Asks who owns a window. The server's own record is preferred: a program in a container claims its inner id. */
    public CompletableFuture<Packet> askOwner(int window) {
        return has(Extension.RESOURCES)
                ? connection.ask(request(Extension.RESOURCES, 4).u32(1, window, 2))
                : askProperty(window, Atom.NET_WM_PID);
    }

    /** The process id on our machine in an answer to {@link #askOwner}, or 0. */
    public long owner(Packet answer) {
        int pid = has(Extension.RESOURCES)
                ? (answer.isError() || answer.i32(8) == 0 ? 0 : answer.i32(Packet.HEAD + 12))
                : new Property(answer).first(0);
        // Over TCP, as through ssh, the server and its programs are on another machine.
        return pid > 0 && connection.passesDescriptors() ? hostPid.applyAsLong(pid) : 0;
    }

    private Packet present(Extension extension) {
        Packet found = extensions.get(extension);
        if (found == null) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this X server lacks the " + extension.spelling() + " extension",
                    "enable it in the server, or start a sandbox with computer_start image \"desktop\"");
        }
        return found;
    }
}
