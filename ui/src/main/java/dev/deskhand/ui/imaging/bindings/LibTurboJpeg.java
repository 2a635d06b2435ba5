package dev.deskhand.ui.imaging.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import java.nio.ByteBuffer;

/** libjpeg-turbo's {@code turbojpeg.h}. */
public interface LibTurboJpeg {
    int TJPF_BGRX = 3;
    int TJSAMP_420 = 2;

    record TjHandle(long address) implements NativeHandle {}

    TjHandle tjInitCompress();

    /** {@code bytes} is an {@code unsigned long}, of which Windows fills only the low half. */
    int tjCompress2(
            TjHandle handle,
            ByteBuffer pixels,
            int width,
            int pitch,
            int height,
            int pixelFormat,
            NativeRef<NativePointer> jpeg,
            NativeRef<Long> bytes,
            int subsampling,
            int quality,
            int flags);

    void tjFree(NativePointer buffer);

    int tjDestroy(TjHandle handle);
}
