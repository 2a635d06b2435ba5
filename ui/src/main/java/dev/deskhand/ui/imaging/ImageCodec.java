package dev.deskhand.ui.imaging;

import dev.deskhand.core.time.Lazy;
import dev.deskhand.ui.geometry.Size;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scales, encodes and decodes pictures. It keeps one working buffer between calls, and is safe to share. */
public final class ImageCodec {
    private final Lazy<Optional<TurboJpeg>> turbo;
    private final AtomicReference<@Nullable ByteBuffer> spare = new AtomicReference<>();

    public ImageCodec() {
        this(TurboJpeg::load);
    }

    ImageCodec(Supplier<Optional<TurboJpeg>> library) {
        turbo = new Lazy<>(library);
    }

    /** Whether JPEG is encoded by libjpeg-turbo, and not by the JDK's far slower encoder. */
    public boolean hasFastJpeg() {
        return turbo.get().isPresent();
    }

    /** The raster at the given size; {@code quality}, from 1 to 100, counts for JPEG only. */
    public EncodedPicture encode(Raster raster, Size size, ImageFormat format, int quality) {
        byte[] bytes = switch (format) {
            case PNG -> PngEncoder.encode(PixelRows.of(raster, size));
            case JPEG -> jpeg(raster, size, quality);
        };
        return new EncodedPicture(format, size, bytes);
    }

    /** A copy of the raster at the given size, to draw on. */
    public static Raster scale(Raster raster, Size size) {
        PixelRows rows = PixelRows.of(raster, size);
        var copy = Raster.blank(size);
        var _ = rows.inBands(band -> rows.copy(band, copy));
        return copy;
    }

    /** The pixels of a PNG or JPEG. */
    public static Raster decode(byte[] bytes) {
        return JdkCodec.decode(bytes);
    }

    private byte[] jpeg(Raster raster, Size size, int quality) {
        Optional<TurboJpeg> library = turbo.get();
        if (library.isEmpty()) {
            return JdkCodec.jpeg(PixelRows.of(raster, size), quality);
        }
        int bytes = size.width() * size.height() * 4;
        ByteBuffer buffer = spare.getAndSet(null);
        if (buffer == null || buffer.capacity() < bytes) {
            buffer = ByteBuffer.allocateDirect(bytes);
        }
        try {
            PixelRows rows = PixelRows.of(raster, size);
            var scaled = new Raster(buffer, size, size.width() * 4);
            List<byte[]> bands = rows.inBands(band -> library.get().compress(rows.copy(band, scaled), quality));
            return JpegBands.join(bands, size).orElseGet(() -> library.get().compress(scaled, quality));
        } finally {
            spare.set(buffer);
        }
    }
}
