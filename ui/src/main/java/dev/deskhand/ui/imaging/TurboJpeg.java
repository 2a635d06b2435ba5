package dev.deskhand.ui.imaging;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;

/** The binding to libjpeg-turbo's TurboJPEG interface. */
final class TurboJpeg {
    private static final List<String> NAMES = List.of("libturbojpeg.so.0", System.mapLibraryName("turbojpeg"));
    private static final int PIXELS_BGRX = 3;
    private static final int SUBSAMPLING_420 = 2;

    private final MethodHandle init;
    private final MethodHandle compress;
    private final MethodHandle free;
    private final MethodHandle destroy;

    private TurboJpeg(SymbolLookup library) {
        Linker linker = Linker.nativeLinker();
        init = linker.downcallHandle(library.findOrThrow("tjInitCompress"), FunctionDescriptor.of(ADDRESS));
        compress = linker.downcallHandle(
                library.findOrThrow("tjCompress2"),
                FunctionDescriptor.of(
                        JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS, ADDRESS, JAVA_INT,
                        JAVA_INT, JAVA_INT));
        free = linker.downcallHandle(library.findOrThrow("tjFree"), FunctionDescriptor.ofVoid(ADDRESS));
        destroy = linker.downcallHandle(library.findOrThrow("tjDestroy"), FunctionDescriptor.ofVoid(ADDRESS));
    }

    /** The library, if it is installed. */
    static Optional<TurboJpeg> load() {
        for (String name : NAMES) {
            try {
                return Optional.of(new TurboJpeg(SymbolLookup.libraryLookup(name, Arena.global())));
            } catch (IllegalArgumentException _) {
                // Not under this name.
            }
        }
        return Optional.empty();
    }

    /** Encodes a raster whose buffer is direct. */
    byte[] compress(Raster raster, int quality) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment output = arena.allocate(ADDRESS);
            MemorySegment length = arena.allocate(JAVA_LONG);
            var handle = (MemorySegment) init.invokeExact();
            try {
                int status = (int) compress.invokeExact(
                        handle,
                        MemorySegment.ofBuffer(raster.pixels()),
                        raster.size().width(),
                        raster.stride(),
                        raster.size().height(),
                        PIXELS_BGRX,
                        output,
                        length,
                        SUBSAMPLING_420,
                        quality,
                        0);
                if (status != 0) {
                    throw new IllegalStateException("tjCompress2 returned " + status);
                }
                return output.get(ADDRESS, 0)
                        .reinterpret(length.get(JAVA_LONG, 0))
                        .toArray(JAVA_BYTE);
            } finally {
                free.invokeExact(output.get(ADDRESS, 0));
                destroy.invokeExact(handle);
            }
        } catch (Throwable e) {
            throw new IllegalStateException("libjpeg-turbo cannot encode " + raster.size(), e);
        }
    }
}
