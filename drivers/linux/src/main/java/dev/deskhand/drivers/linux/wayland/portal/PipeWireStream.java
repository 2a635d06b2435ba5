package dev.deskhand.drivers.linux.wayland.portal;

import static dev.deskhand.drivers.linux.bindings.LibPipeWire.PIPEWIRE;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.bindings.LibPipeWire;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwBuffer;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwContext;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwCore;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwStream;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwStreamEvents;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwThreadLoop;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaBuffer;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaChunk;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaData;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaPod;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One monitor's stream from PipeWire. It holds on to the newest frame, and copies only when asked. */
final class PipeWireStream implements AutoCloseable {
    private static final int FLAGS = LibPipeWire.PW_STREAM_FLAG_AUTOCONNECT
            | LibPipeWire.PW_STREAM_FLAG_MAP_BUFFERS
            | LibPipeWire.PW_STREAM_FLAG_DONT_RECONNECT;

    /** Callbacks find their stream by the address of its hook. */
    private static final Map<Long, PipeWireStream> OPEN = new ConcurrentHashMap<>();

    private static final NativeMemory EVENTS = new NativeMemory(new PwStreamEvents(
            callback((owner, _, state) -> owner.onState((int) state)),
            callback((owner, id, pod) -> owner.onParameter((int) id, new NativePointer(pod))),
            callback((owner, buffer, _) -> owner.held = owner.held == buffer ? 0 : owner.held),
            callback((owner, _, _) -> owner.onFrames())));

    private interface Handler {
        void handle(PipeWireStream owner, long first, long second);
    }

    /** In a frame's buffer. */
    private record Plane(NativePointer data, int bytes, int stride) {}

    private final Runnable drawn;
    private final ChangeSignal news = new ChangeSignal();
    private final NativeMemory hook = new NativeMemory(LibPipeWire.SPA_HOOK_BYTES);
    private final PwThreadLoop loop;
    private final PwContext context;
    private final PwStream stream;
    private volatile long held;
    private volatile Size size = new Size(0, 0);
    private volatile boolean ended;
    private boolean closed;

    PipeWireStream(FileDescriptorHandle socket, int node, Runnable drawn) {
        this.drawn = drawn;
        try (socket) {
            if (!LibPipeWire.LIBRARY.has("pw_init")) {
                throw unavailable("its library is missing");
            }
            PIPEWIRE.pw_init(null, null);
            loop = PIPEWIRE.pw_thread_loop_new("pipewire", null);
            context = loop.isNull()
                    ? new PwContext(0)
                    : PIPEWIRE.pw_context_new(PIPEWIRE.pw_thread_loop_get_loop(loop), null, 0);
            PwCore core = context.isNull()
                    ? new PwCore(0)
                    : PIPEWIRE.pw_context_connect_fd(context, socket.giveAway(), null, 0);
            String properties = "media.type=Video media.category=Capture media.role=Screen";
            stream = core.isNull()
                    ? new PwStream(0)
                    : PIPEWIRE.pw_stream_new(core, "Deskhand", PIPEWIRE.pw_properties_new_string(properties));
            if (stream.isNull()) {
                close();
                throw unavailable("no connection to it can be made");
            }
            OPEN.put(hook.pointer().address(), this);
            PIPEWIRE.pw_stream_add_listener(stream, hook.pointer(), EVENTS.pointer(), hook.pointer());
            byte[] wanted = PipeWirePods.wanted();
            var formats = List.of(ByteBuffer.allocateDirect(wanted.length).put(0, wanted));
            ended = PIPEWIRE.pw_stream_connect(stream, LibPipeWire.PW_DIRECTION_INPUT, node, FLAGS, formats, 1) < 0
                    || PIPEWIRE.pw_thread_loop_start(loop) < 0;
        }
    }

    boolean hasEnded() {
        return ended;
    }

    /** A copy of the newest frame, in the raster that is offered if that has the right size. */
    Raster picture(@Nullable Raster spare, Deadline deadline) {
        while (true) {
            CompletableFuture<?> next = news.next();
            Optional<Raster> copy = copy(spare);
            if (copy.isPresent()) {
                return copy.get();
            }
            var _ = deadline.await(next, "waiting for the monitor's first picture");
        }
    }

    @Override
    public synchronized void close() {
        if (!closed && !loop.isNull()) {
            PIPEWIRE.pw_thread_loop_stop(loop);
            OPEN.remove(hook.pointer().address());
            if (!stream.isNull()) {
                PIPEWIRE.pw_stream_destroy(stream);
            }
            if (!context.isNull()) {
                PIPEWIRE.pw_context_destroy(context);
            }
            PIPEWIRE.pw_thread_loop_destroy(loop);
        }
        closed = true;
        ended = true;
        news.raise();
    }

    /** Nothing between the lock and the unlock may park, since the lock belongs to the carrier thread. */
    private synchronized Optional<Raster> copy(@Nullable Raster spare) {
        if (ended) {
            throw new Failure(Code.DISPLAY_LOST, "the monitor's stream has ended", "try again");
        }
        PIPEWIRE.pw_thread_loop_lock(loop);
        try {
            return Optional.of(held)
                    .filter(buffer -> buffer != 0)
                    .flatMap(buffer -> planeOf(new PwBuffer(buffer)))
                    .map(plane -> {
                        Raster raster = spare != null && spare.size().equals(size) ? spare : Raster.blank(size);
                        ByteBuffer pixels = NativeMemory.bytes(plane.data, plane.bytes);
                        for (int y = 0; y < size.height(); y++) {
                            raster.pixels().put(y * raster.stride(), pixels, y * plane.stride, raster.stride());
                        }
                        return raster;
                    });
        } finally {
            PIPEWIRE.pw_thread_loop_unlock(loop);
        }
    }

    /** Nothing for a buffer without a whole picture, such as one that only tells of the pointer. */
    private Optional<Plane> planeOf(PwBuffer buffer) {
        SpaBuffer parts = NativeMemory.read(NativeMemory.read(buffer, NativePointer.class), SpaBuffer.class);
        SpaData data = NativeMemory.read(parts.datas(), SpaData.class);
        SpaChunk chunk = NativeMemory.read(data.chunk(), SpaChunk.class);
        var plane = new Plane(data.data().plus(chunk.offset()), data.maxSize() - chunk.offset(), chunk.stride());
        boolean whole = !data.data().isNull()
                && chunk.offset() >= 0
                && chunk.size() != 0
                && (chunk.flags() & LibPipeWire.SPA_CHUNK_FLAG_CORRUPTED) == 0
                && Rect.of(size).hasArea()
                && plane.stride >= 4L * size.width()
                && (long) plane.stride * (size.height() - 1) + 4L * size.width() <= plane.bytes;
        return whole ? Optional.of(plane) : Optional.empty();
    }

    private void onFrames() {
        for (PwBuffer buffer = PIPEWIRE.pw_stream_dequeue_buffer(stream);
                !buffer.isNull();
                buffer = PIPEWIRE.pw_stream_dequeue_buffer(stream)) {
            long spent = buffer.address();
            if (planeOf(buffer).isPresent()) {
                spent = held;
                held = buffer.address();
                news.raise();
                drawn.run();
            }
            if (spent != 0) {
                PIPEWIRE.pw_stream_queue_buffer(stream, new PwBuffer(spent));
            }
        }
    }

    private void onState(int state) {
        if (state == LibPipeWire.PW_STREAM_STATE_ERROR || state == LibPipeWire.PW_STREAM_STATE_UNCONNECTED) {
            ended = true;
            news.raise();
            drawn.run();
        }
    }

    private void onParameter(int id, NativePointer pod) {
        if (id == PipeWirePods.FORMAT && !pod.isNull()) {
            int bytes = NativeLayouts.sizeOf(SpaPod.class)
                    + NativeMemory.read(pod, SpaPod.class).size();
            size = PipeWirePods.sizeIn(NativeMemory.bytes(pod, bytes)).orElse(size);
        }
    }

    private static NativeCallback callback(Handler handler) {
        return NativeCallback.of((hook, first, second) -> {
            Optional.ofNullable(OPEN.get(hook)).ifPresent(owner -> handler.handle(owner, first, second));
            return 0;
        });
    }

    private static Failure unavailable(String why) {
        return new Failure(
                Code.DRIVER_UNAVAILABLE,
                "capture on this desktop needs PipeWire, and " + why,
                "install and start PipeWire 0.3 or later");
    }
}
