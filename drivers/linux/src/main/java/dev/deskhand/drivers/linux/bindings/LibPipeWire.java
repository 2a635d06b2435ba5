package dev.deskhand.drivers.linux.bindings;

import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams of video: {@code pipewire/stream.h} and {@code spa/buffer/buffer.h}. */
public interface LibPipeWire {
    NativeLibrary LIBRARY = new NativeLibrary("libpipewire-0.3.so.0");
    LibPipeWire PIPEWIRE = LIBRARY.bind(LibPipeWire.class);

    int PW_DIRECTION_INPUT = 0;
    int PW_STREAM_FLAG_AUTOCONNECT = 1;
    int PW_STREAM_FLAG_MAP_BUFFERS = 4;
    int PW_STREAM_FLAG_DONT_RECONNECT = 0x80;
    int PW_STREAM_STATE_ERROR = -1;
    int PW_STREAM_STATE_UNCONNECTED = 0;
    int SPA_CHUNK_FLAG_CORRUPTED = 1;

    /** The size of {@code struct spa_hook}, whose content is the library's. */
    int SPA_HOOK_BYTES = 48;

    record PwThreadLoop(long address) implements NativeHandle {}

    record PwLoop(long address) implements NativeHandle {}

    record PwContext(long address) implements NativeHandle {}

    record PwCore(long address) implements NativeHandle {}

    record PwProperties(long address) implements NativeHandle {}

    record PwStream(long address) implements NativeHandle {}

    /** Points to a struct that starts with a pointer to a {@link SpaBuffer}. */
    record PwBuffer(long address) implements NativeHandle {}

    record SpaBuffer(int metaCount, int dataCount, NativePointer metas, NativePointer datas) {}

    record SpaData(int type, int flags, long fd, int mapOffset, int maxSize, NativePointer data, NativePointer chunk) {}

    record SpaChunk(int offset, int size, int stride, int flags) {}

    /** {@code size} counts the bytes behind this header. */
    record SpaPod(int size, int type) {}

    record PwStreamEvents(
            int version,
            @Nullable NativeCallback destroy,
            NativeCallback stateChanged,
            @Nullable NativeCallback controlInfo,
            @Nullable NativeCallback ioChanged,
            NativeCallback paramChanged,
            @Nullable NativeCallback addBuffer,
            NativeCallback removeBuffer,
            NativeCallback process,
            @Nullable NativeCallback drained,
            @Nullable NativeCallback command,
            @Nullable NativeCallback triggerDone) {
        public PwStreamEvents(
                NativeCallback state, NativeCallback param, NativeCallback remove, NativeCallback process) {
            this(0, null, state, null, null, param, null, remove, process, null, null, null);
        }
    }

    void pw_init(@Nullable NativePointer count, @Nullable NativePointer arguments);

    PwThreadLoop pw_thread_loop_new(String name, @Nullable NativePointer properties);

    PwLoop pw_thread_loop_get_loop(PwThreadLoop loop);

    int pw_thread_loop_start(PwThreadLoop loop);

    void pw_thread_loop_stop(PwThreadLoop loop);

    void pw_thread_loop_lock(PwThreadLoop loop);

    void pw_thread_loop_unlock(PwThreadLoop loop);

    void pw_thread_loop_destroy(PwThreadLoop loop);

    PwContext pw_context_new(PwLoop loop, @Nullable PwProperties properties, long userDataBytes);

    PwCore pw_context_connect_fd(
            PwContext context, int descriptor, @Nullable PwProperties properties, long userDataBytes);

    void pw_context_destroy(PwContext context);

    PwProperties pw_properties_new_string(String text);

    PwStream pw_stream_new(PwCore core, String name, PwProperties properties);

    /** The library keeps all three pointers, and gives {@code data} to each callback first. */
    void pw_stream_add_listener(PwStream stream, NativePointer hook, NativePointer events, NativePointer data);

    int pw_stream_connect(PwStream stream, int direction, int target, int flags, List<ByteBuffer> pods, int count);

    PwBuffer pw_stream_dequeue_buffer(PwStream stream);

    int pw_stream_queue_buffer(PwStream stream, PwBuffer buffer);

    void pw_stream_destroy(PwStream stream);
}
