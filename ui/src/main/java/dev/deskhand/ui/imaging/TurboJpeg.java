package dev.deskhand.ui.imaging;

import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.bindings.LibTurboJpeg;
import dev.deskhand.ui.imaging.bindings.LibTurboJpeg.TjHandle;
import java.util.Optional;
import java.util.stream.Stream;

/** Encodes JPEG through libjpeg-turbo. */
record TurboJpeg(LibTurboJpeg library) {
    /** The library, if it is installed. */
    static Optional<TurboJpeg> load() {
        return Stream.of("libturbojpeg.so.0", System.mapLibraryName("turbojpeg"))
                .map(NativeLibrary::new)
                .filter(library -> library.has("tjCompress2"))
                .findFirst()
                .map(library -> new TurboJpeg(library.bind(LibTurboJpeg.class)));
    }

    /** Encodes a raster whose buffer is direct. */
    byte[] compress(Raster raster, int quality) {
        var output = NativeRef.to(NativePointer.NULL);
        var length = NativeRef.to(0L);
        Size size = raster.size();
        TjHandle handle = library.tjInitCompress();
        try {
            int status = library.tjCompress2(
                    handle,
                    raster.pixels(),
                    size.width(),
                    raster.stride(),
                    size.height(),
                    LibTurboJpeg.TJPF_BGRX,
                    output,
                    length,
                    LibTurboJpeg.TJSAMP_420,
                    quality,
                    0);
            if (status != 0) {
                throw new IllegalStateException("libjpeg-turbo cannot encode " + size);
            }
            byte[] jpeg = new byte[length.get().intValue()];
            NativeMemory.bytes(output.get(), jpeg.length).get(jpeg);
            return jpeg;
        } finally {
            library.tjFree(output.get());
            library.tjDestroy(handle);
        }
    }
}
