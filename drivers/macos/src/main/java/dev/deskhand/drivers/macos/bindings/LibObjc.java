package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.core.ffi.NativePointer;

/** The Objective-C runtime: {@code objc/objc.h} and {@code objc/message.h}. */
public interface LibObjc {
    LibObjc LIB_OBJC = new NativeLibrary("/usr/lib/libobjc.A.dylib").bind(LibObjc.class);

    record Sel(long address) implements NativeHandle {}

    Sel sel_registerName(String name);

    /** It has the signature of whichever method it finds; this one is that of {@code respondsToSelector:}. */
    boolean objc_msgSend(NativeHandle receiver, Sel message, Sel asked);

    @AddressOf("objc_msgSend")
    NativePointer messageSender();

    NativePointer objc_autoreleasePoolPush();

    void objc_autoreleasePoolPop(NativePointer pool);
}
