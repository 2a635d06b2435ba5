package dev.deskhand.drivers.linux.wayland.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.SharedMemory;
import dev.deskhand.drivers.linux.system.StreamSocket;
import dev.deskhand.ui.geometry.Size;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One connection to a compositor. */
public final class WaylandConnection implements AutoCloseable {
    /** An interface that the compositor offers. */
    public record Global(int name, String type, int version) {}

    private static final int DISPLAY = 1;
    private static final int HEADER_BYTES = 8;

    /** The compositor creates globals, windows and clipboard offers at will. */
    private static final int MAX_OBJECTS = 20_000;

    private final StreamSocket socket;
    private final Map<Integer, Consumer<WaylandEvent>> listeners = new ConcurrentHashMap<>();
    private final Map<Integer, Global> globals = new ConcurrentHashMap<>();
    private final PendingRequests<Boolean> pending = new PendingRequests<>();
    private final CompletableFuture<Failure> lost = new CompletableFuture<>();
    private final Deque<Integer> freeIds = new ArrayDeque<>();
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final WaylandProxy registry;
    private final Lazy<WaylandProxy> shm = new Lazy<>(() -> bind("wl_shm", 1));
    private int lastId = DISPLAY;

    private WaylandConnection(StreamSocket socket) {
        this.socket = socket;
        socket.keepDescriptors();
        listeners.put(DISPLAY, this::onDisplay);
        registry = create(DISPLAY, 1, this::onRegistry, WaylandProxy.Fresh.ID);
    }

    /** Connects, and learns what is offered. */
    public static WaylandConnection connect(Path path, Deadline deadline) throws IOException {
        var compositor = new WaylandConnection(StreamSocket.unix(path.toString()));
        Thread.ofPlatform().daemon().name("wayland").start(compositor::listen);
        try {
            compositor.sync(deadline);
            return compositor;
        } catch (Failure e) {
            compositor.close();
            throw e;
        }
    }

    /** The compositor's process id, or 0. */
    public long pid() {
        return socket.peerPid();
    }

    /** In the order in which they appeared. */
    public List<Global> globals(String type) {
        return globals.values().stream()
                .filter(global -> global.type.equals(type))
                .sorted(Comparator.comparingInt(Global::name))
                .toList();
    }

    /** Only GNOME's compositor offers this interface. */
    public boolean isMutter() {
        return offers("gtk_shell1");
    }

    public boolean offers(String type) {
        return !globals(type).isEmpty();
    }

    public WaylandProxy bind(Global global, int newestKnown, Consumer<WaylandEvent> listener) {
        return registry.create(
                0, listener, global.name, global.type, Math.min(global.version, newestKnown), WaylandProxy.Fresh.ID);
    }

    /** Binds the first of a type, which must be offered. */
    public WaylandProxy bind(String type, int newestKnown, Consumer<WaylandEvent> listener) {
        return bind(
                globals(type).stream()
                        .findFirst()
                        .orElseThrow(() -> new Failure(
                                Code.NOT_SUPPORTED,
                                "the Wayland compositor does not offer " + type,
                                "see what works with computer_status")),
                newestKnown,
                listener);
    }

    public WaylandProxy bind(String type, int newestKnown) {
        return bind(type, newestKnown, _ -> {});
    }

    /** A picture that fills the memory. */
    public WaylandProxy createBuffer(SharedMemory memory, Size size, int stride, int format) {
        int bytes = memory.bytes().capacity();
        WaylandProxy pool = shm.get().createUnheard(0, WaylandProxy.Fresh.ID, memory.descriptor(), bytes);
        WaylandProxy buffer =
                pool.createUnheard(0, WaylandProxy.Fresh.ID, 0, size.width(), size.height(), stride, format);
        pool.destroy(1);
        return buffer;
    }

    /** Takes on an object that an event has created. */
    public WaylandProxy adopt(int id, Consumer<WaylandEvent> listener) {
        listeners.put(id, listener);
        return new WaylandProxy(this, id);
    }

    /** Returns once the compositor has handled all requests so far, and we their events. */
    public void sync(Deadline deadline) {
        var done = new CompletableFuture<Boolean>();
        create(DISPLAY, 0, _ -> done.complete(true), WaylandProxy.Fresh.ID);
        await(done, deadline, "waiting for the Wayland compositor");
    }

    /** Sends what is queued and waits for something that a listener completes. */
    public <T> T await(CompletableFuture<T> answer, Deadline deadline, String activity) {
        PendingRequests.Pending<Boolean> wait = pending.open();
        var _ = answer.whenComplete((_, _) -> pending.complete(wait.id(), true));
        flush();
        wait.await(deadline, activity);
        return deadline.await(answer, activity);
    }

    public void flush() {
        flush(null);
    }

    /** Completes when the connection ends. */
    public CompletableFuture<Failure> lost() {
        return lost;
    }

    @Override
    public void close() {
        flush();
        lose("the connection was closed");
    }

    synchronized WaylandProxy create(int parent, int opcode, Consumer<WaylandEvent> listener, Object... arguments) {
        // New ids must reach the compositor in the order in which they were chosen.
        int id = freeIds.isEmpty() ? ++lastId : freeIds.pop();
        listeners.put(id, listener);
        enqueue(parent, opcode, id, arguments);
        return new WaylandProxy(this, id);
    }

    synchronized void enqueue(int object, int opcode, int fresh, Object... arguments) {
        var body = new ByteArrayOutputStream();
        FileDescriptorHandle passed = null;
        for (Object argument : arguments) {
            switch (argument) {
                case Integer number -> word(body, number);
                case WaylandProxy proxy -> word(body, proxy.id());
                case WaylandProxy.Fresh _ -> word(body, fresh);
                case FileDescriptorHandle descriptor -> passed = descriptor;
                case String text -> {
                    byte[] bytes = text.getBytes(UTF_8);
                    word(body, bytes.length + 1);
                    body.writeBytes(Arrays.copyOf(bytes, (bytes.length + 4) & ~3));
                }
                default -> throw new IllegalArgumentException("no Wayland type for " + argument.getClass());
            }
        }
        word(unsent, object);
        word(unsent, ((HEADER_BYTES + body.size()) << 16) | opcode);
        unsent.writeBytes(body.toByteArray());
        if (passed != null) {
            flush(passed);
        }
    }

    /** Our own objects keep their listeners until the compositor confirms, since late events may carry descriptors. */
    void forget(int id) {
        if (id < 0) {
            listeners.remove(id);
        }
    }

    private synchronized void flush(@Nullable FileDescriptorHandle passed) {
        byte[] bytes = unsent.toByteArray();
        unsent.reset();
        try {
            for (int at = 0; at < bytes.length && !lost.isDone(); ) {
                int count = socket.send(bytes, at, at == 0 ? passed : null);
                if (count == 0) {
                    throw new IOException("it has stopped reading");
                }
                at += count;
            }
        } catch (IOException e) {
            lose(String.valueOf(e.getMessage()));
        }
    }

    private void listen() {
        try (socket) {
            var header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            while (!lost.isDone()) {
                socket.read(header.array(), 0, HEADER_BYTES);
                var body = ByteBuffer.allocate(header.getChar(6) - HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
                socket.read(body.array(), 0, body.capacity());
                listeners
                        .getOrDefault(header.getInt(0), _ -> {})
                        .accept(new WaylandEvent(header.getChar(4), body, socket::takeDescriptor));
                if (listeners.size() + globals.size() > MAX_OBJECTS) {
                    throw new IOException("it created over " + MAX_OBJECTS + " objects");
                }
            }
        } catch (IOException e) {
            lose(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(WaylandConnection.class).debug("Unreadable Wayland event", e);
            lose("it sent a malformed message");
        }
    }

    private void onDisplay(WaylandEvent event) {
        int id = event.number();
        if (event.opcode() == 0) {
            lose("it reported error " + event.number() + ", " + Texts.cut(Texts.oneLine(event.text()), 200));
        } else if (listeners.remove(id) != null) {
            synchronized (this) {
                freeIds.push(id);
            }
        }
    }

    private void onRegistry(WaylandEvent event) {
        int name = event.number();
        if (event.opcode() == 0) {
            globals.put(name, new Global(name, event.text(), event.number()));
        } else {
            globals.remove(name);
        }
    }

    private void lose(String reason) {
        lost.complete(new Failure(
                Code.DISPLAY_LOST,
                "the Wayland compositor is out of reach (" + reason + ")",
                "try again; the next call reconnects"));
        pending.close(lost.join());
        socket.shutdown();
    }

    private static void word(ByteArrayOutputStream to, int value) {
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            to.write(value >>> shift);
        }
    }
}
