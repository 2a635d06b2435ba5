package dev.deskhand.drivers.linux.wayland.portal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.Bell;
import dev.deskhand.drivers.common.ffi.NativeCallback;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One monitor's stream from PipeWire. It holds on to the newest frame, and copies only when asked. */
final class PipeWireStream implements AutoCloseable {
    private static final NativeLibrary PIPEWIRE = new NativeLibrary("libpipewire-0.3.so.0");
    private static final int AUTOCONNECT_MAP_BUFFERS_DONT_RECONNECT = 0x85;
    private static final int ERROR = -1;
    private static final int CORRUPTED = 1;
    private static final int EVENTS_BYTES = 96;
    private static final int HOOK_BYTES = 48;

    /** Callbacks find their stream by the address of its table of events. */
    private static final Map<Long, PipeWireStream> OPEN = new ConcurrentHashMap<>();

    private static final NativeCallback STATE = callback((video, _, state) -> video.onState((int) state));
    private static final NativeCallback PARAMETER = callback((video, id, pod) -> video.onParameter((int) id, pod));
    private static final NativeCallback REMOVE =
            callback((video, buffer, _) -> video.held = video.held == buffer ? 0 : video.held);
    private static final NativeCallback PROCESS = callback((video, _, _) -> video.onFrames());

    private interface Handler {
        void handle(PipeWireStream video, long first, long second);
    }

    /** In a frame's buffer. */
    private record Plane(long data, int bytes, int stride) {}

    private final Runnable drawn;
    private final Bell news = new Bell();
    private final MemorySegment table = Arena.ofAuto().allocate(EVENTS_BYTES + HOOK_BYTES, Long.BYTES);
    private final long loop;
    private final long context;
    private final long stream;
    private volatile long held;
    private volatile Size size = new Size(0, 0);
    private volatile boolean ended;
    private boolean closed;

    PipeWireStream(FileDescriptorHandle socket, int node, Runnable drawn) {
        this.drawn = drawn;
        try (socket;
                var memory = new NativeMemory()) {
            if (!PIPEWIRE.has("pw_init")) {
                throw unavailable("its library is missing");
            }
            PIPEWIRE.call("pw_init", 0, 0);
            loop = PIPEWIRE.call("pw_thread_loop_new", memory.narrow("pipewire"), 0);
            context = loop == 0
                    ? 0
                    : PIPEWIRE.call("pw_context_new", PIPEWIRE.call("pw_thread_loop_get_loop", loop), 0, 0);
            long core = context == 0 ? 0 : PIPEWIRE.call("pw_context_connect_fd", context, socket.giveAway(), 0, 0);
            long properties = memory.narrow("media.type=Video media.category=Capture media.role=Screen");
            stream = core == 0
                    ? 0
                    : PIPEWIRE.call(
                            "pw_stream_new",
                            core,
                            memory.narrow("Deskhand"),
                            PIPEWIRE.call("pw_properties_new_string", properties));
            if (stream == 0) {
                close();
                throw unavailable("no connection to it can be made");
            }
            Map.of(16, STATE, 40, PARAMETER, 56, REMOVE, 64, PROCESS)
                    .forEach((offset, callback) -> table.set(JAVA_LONG, offset, callback.address()));
            OPEN.put(table.address(), this);
            PIPEWIRE.call(
                    "pw_stream_add_listener", stream, table.address() + EVENTS_BYTES, table.address(), table.address());
            long formats = memory.block(8)
                    .pointer(0, memory.copyOf(PipeWirePods.wanted()))
                    .address();
            ended = PIPEWIRE.integer(
                                    "pw_stream_connect",
                                    stream,
                                    0,
                                    node,
                                    AUTOCONNECT_MAP_BUFFERS_DONT_RECONNECT,
                                    formats,
                                    1)
                            < 0
                    || PIPEWIRE.integer("pw_thread_loop_start", loop) < 0;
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
        if (!closed && loop != 0) {
            PIPEWIRE.call("pw_thread_loop_stop", loop);
            OPEN.remove(table.address());
            if (stream != 0) {
                PIPEWIRE.call("pw_stream_destroy", stream);
            }
            if (context != 0) {
                PIPEWIRE.call("pw_context_destroy", context);
            }
            PIPEWIRE.call("pw_thread_loop_destroy", loop);
        }
        closed = true;
        ended = true;
        news.ring();
    }

    /** Nothing between the lock and the unlock may park, since the lock belongs to the carrier thread. */
    private synchronized Optional<Raster> copy(@Nullable Raster spare) {
        if (ended) {
            throw new Failure(Code.DISPLAY_LOST, "the monitor's stream has ended", "try again");
        }
        PIPEWIRE.call("pw_thread_loop_lock", loop);
        try {
            return Optional.of(held)
                    .filter(buffer -> buffer != 0)
                    .flatMap(this::planeOf)
                    .map(plane -> {
                        Raster raster = spare != null && spare.size().equals(size) ? spare : Raster.blank(size);
                        ByteBuffer pixels = NativeMemory.at(plane.data, plane.bytes);
                        for (int y = 0; y < size.height(); y++) {
                            raster.pixels().put(y * raster.stride(), pixels, y * plane.stride, raster.stride());
                        }
                        return raster;
                    });
        } finally {
            PIPEWIRE.call("pw_thread_loop_unlock", loop);
        }
    }

    /** Nothing for a buffer without a whole picture, such as one that only tells of the pointer. */
    private Optional<Plane> planeOf(long buffer) {
        ByteBuffer data = NativeMemory.at(NativeMemory.pointerAt(NativeMemory.pointerAt(buffer) + 16), 40);
        ByteBuffer chunk = NativeMemory.at(data.getLong(32), 16);
        var plane = new Plane(data.getLong(24) + chunk.getInt(0), data.getInt(20) - chunk.getInt(0), chunk.getInt(8));
        boolean whole = data.getLong(24) != 0
                && chunk.getInt(0) >= 0
                && chunk.getInt(4) != 0
                && (chunk.getInt(12) & CORRUPTED) == 0
                && Rect.of(size).hasArea()
                && plane.stride >= 4L * size.width()
                && (long) plane.stride * (size.height() - 1) + 4L * size.width() <= plane.bytes;
        return whole ? Optional.of(plane) : Optional.empty();
    }

    private void onFrames() {
        for (long buffer; (buffer = PIPEWIRE.call("pw_stream_dequeue_buffer", stream)) != 0; ) {
            long spent = buffer;
            if (planeOf(buffer).isPresent()) {
                spent = held;
                held = buffer;
                news.ring();
                drawn.run();
            }
            if (spent != 0) {
                PIPEWIRE.call("pw_stream_queue_buffer", stream, spent);
            }
        }
    }

    private void onState(int state) {
        if (state == ERROR || state == 0) {
            ended = true;
            news.ring();
            drawn.run();
        }
    }

    private void onParameter(int id, long pod) {
        if (id == PipeWirePods.FORMAT && pod != 0) {
            size = PipeWirePods.sizeIn(
                            NativeMemory.at(pod, 8 + NativeMemory.at(pod, 4).getInt()))
                    .orElse(size);
        }
    }

    private static NativeCallback callback(Handler handler) {
        return new NativeCallback((table, first, second) -> {
            Optional.ofNullable(OPEN.get(table)).ifPresent(video -> handler.handle(video, first, second));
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
