package dev.deskhand.ui.imaging;

import dev.deskhand.ui.geometry.Size;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A picture that is read a row at a time, so that scaling and encoding need no copy of the whole. */
interface PixelRows {
    /** How many pixels are worked on after a difference, before it pays to look for the next. */
    int STRETCH = 32;

    /** The side of a JPEG's blocks. Every band but the last is a whole number of them high. */
    int BLOCK = 16;

    /** Reads rows as 0x??RRGGBB, on one thread. */
    interface Reader {
        void read(int y, int[] row);
    }

    /** Some neighbouring rows, worked on beside the other bands. */
    record Band(int top, int bottom) {}

    Size size();

    Reader reader();

    static PixelRows of(Raster raster, Size size) {
        return size.equals(raster.size()) ? new Whole(raster) : new AreaScaler(new Whole(raster), size);
    }

    /** The first position from {@code from} at which two rows differ, or their length. The JVM compares many at once. */
    static int nextDifference(int[] one, int[] other, int from) {
        int offset = Arrays.mismatch(one, from, one.length, other, from, one.length);
        return offset < 0 ? one.length : from + offset;
    }

    /** Runs the work on every band, on as many cores as are free, and returns the outcomes from top to bottom. */
    default <T> List<T> inBands(Function<Band, T> work) {
        int height = size().height();
        int wanted = Math.clamp((long) size().width() * height / 100_000, 1, 4);
        int each = Math.ceilDiv(height, wanted * BLOCK) * BLOCK;
        return IntStream.range(0, Math.ceilDiv(height, each))
                .parallel()
                .mapToObj(i -> work.apply(new Band(i * each, Math.min(height, (i + 1) * each))))
                .toList();
    }

    /** Fills a band of the target, which has this size, and returns a view of that band. */
    default Raster copy(Band band, Raster target) {
        Reader reader = reader();
        IntBuffer pixels = target.pixels().asIntBuffer();
        int[] row = new int[size().width()];
        for (int y = band.top(); y < band.bottom(); y++) {
            reader.read(y, row);
            pixels.put(y * (target.stride() / 4), row);
        }
        int height = band.bottom() - band.top();
        return new Raster(
                target.pixels().slice(band.top() * target.stride(), height * target.stride()),
                new Size(row.length, height),
                target.stride());
    }

    /** A raster as it is. */
    record Whole(Raster raster) implements PixelRows {
        @Override
        public Size size() {
            return raster.size();
        }

        @Override
        public Reader reader() {
            IntBuffer pixels = raster.pixels().asIntBuffer();
            return (y, row) -> pixels.get(y * (raster.stride() / 4), row, 0, size().width());
        }
    }
}
