package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.core.ffi.NativePointer;
import org.jspecify.annotations.Nullable;

/** Dispatch queues and blocks: {@code dispatch/queue.h}, and Clang's description of a block's layout. */
public interface LibSystem {
    LibSystem LIB_SYSTEM = new NativeLibrary("/usr/lib/libSystem.B.dylib").bind(LibSystem.class);

    int BLOCK_HAS_SIGNATURE = 1 << 30;

    record DispatchQueue(long address) implements NativeHandle {}

    /** A block that has captured one number. Its function is given the block first. */
    record BlockLiteral(
            NativePointer isa,
            int flags,
            int reserved,
            NativeCallback invoke,
            NativePointer descriptor,
            long captured) {}

    record BlockDescriptor(long reserved, long size, String signature) {}

    @AddressOf("_dispatch_main_q")
    DispatchQueue mainQueue();

    void dispatch_async_f(DispatchQueue queue, @Nullable NativePointer context, NativeCallback work);

    @AddressOf("_NSConcreteStackBlock")
    NativePointer stackBlockClass();
}
