package dev.deskhand.ui.imaging;

import dev.deskhand.ui.geometry.Size;
import java.util.Arrays;

/**
 * Makes each pixel the average of the area that it covers, so that thin strokes of text fade but never vanish. Weights
 * are 256ths, which lets red and blue share one multiplication without running into each other.
 */
final class AreaScaler implements PixelRows {
    private static final int RED_BLUE = 0xFF00FF;
    private static final int GREEN = 0xFF00;

    /** For each output position: its first source position, and the weights of that and the next {@code taps - 1}. */
    private record Axis(int taps, int[] first, int[] weights) {
        static Axis of(int from, int to) {
            int taps = 1;
            for (long i = 0; i < to; i++) {
                taps = (int) Math.max(taps, Math.ceilDiv((i + 1) * from, to) - i * from / to);
            }
            int[] first = new int[to];
            int[] weights = new int[to * taps];
            for (int i = 0; i < to; i++) {
                long start = (long) i * from;
                first[i] = (int) Math.min(start / to, from - taps);
                int given = 0;
                for (int tap = 0; tap < taps; tap++) {
                    long covered = Math.clamp((first[i] + tap + 1L) * to - start, 0, from);
                    weights[i * taps + tap] = (int) ((covered * 256 + from / 2) / from) - given;
                    given += weights[i * taps + tap];
                }
            }
            return new Axis(taps, first, weights);
        }
    }

    private final PixelRows source;
    private final Size size;
    private final Axis across;
    private final Axis down;

    AreaScaler(PixelRows source, Size size) {
        this.source = source;
        this.size = size;
        across = Axis.of(source.size().width(), size.width());
        down = Axis.of(source.size().height(), size.height());
    }

    @Override
    public Size size() {
        return size;
    }

    @Override
    public Reader reader() {
        return across.taps == 2 && down.taps == 2 ? pairReader() : anyReader();
    }

    /**
     * For the usual ratios, 1920 to 1280 among them. Most of a desktop's rows equal their neighbours over long
     * stretches, so it blends only where the two source rows differ, and narrows only what differs from the last row.
     */
    private Reader pairReader() {
        Reader from = source.reader();
        int[] line = new int[source.size().width()];
        int[] below = new int[line.length];
        int[] lastLine = new int[line.length];
        int[] narrowed = new int[size.width()];
        return (y, row) -> {
            from.read(down.first[y], line);
            from.read(down.first[y] + 1, below);
            blendRows(line, below, down.weights[2 * y]);
            narrowChanges(line, lastLine, narrowed);
            System.arraycopy(line, 0, lastLine, 0, line.length);
            System.arraycopy(narrowed, 0, row, 0, narrowed.length);
        };
    }

    private static void blendRows(int[] line, int[] below, int weight) {
        for (int x = PixelRows.nextDifference(line, below, 0);
                x < line.length;
                x = PixelRows.nextDifference(line, below, x)) {
            for (int end = Math.min(line.length, x + STRETCH); x < end; x++) {
                line[x] = blend(line[x], below[x], weight);
            }
        }
    }

    private void narrowChanges(int[] line, int[] lastLine, int[] narrowed) {
        int[] first = across.first;
        int[] weights = across.weights;
        for (int at = PixelRows.nextDifference(line, lastLine, 0);
                at < line.length;
                at = PixelRows.nextDifference(line, lastLine, at)) {
            int x = (int) ((long) at * narrowed.length / line.length);
            at = Math.min(line.length, at + STRETCH);
            for (; x < narrowed.length && first[x] < at; x++) {
                narrowed[x] = blend(line[first[x]], line[first[x] + 1], weights[2 * x]);
            }
        }
    }

    private static int blend(int one, int other, int weight) {
        return pixel(
                (one & RED_BLUE) * weight + (other & RED_BLUE) * (256 - weight) + 0x800080,
                (one & GREEN) * weight + (other & GREEN) * (256 - weight) + 0x8000);
    }

    private Reader anyReader() {
        Reader from = source.reader();
        int[] line = new int[source.size().width()];
        int[] redBlue = new int[line.length];
        int[] green = new int[line.length];
        return (y, row) -> {
            Arrays.fill(redBlue, 0x800080);
            Arrays.fill(green, 0x8000);
            for (int tap = 0; tap < down.taps; tap++) {
                from.read(down.first[y] + tap, line);
                accumulate(line, down.weights[y * down.taps + tap], redBlue, green);
            }
            pack(redBlue, green, line);
            narrow(line, row);
        };
    }

    private static void accumulate(int[] line, int weight, int[] redBlue, int[] green) {
        for (int x = 0; x < line.length; x++) {
            redBlue[x] += (line[x] & RED_BLUE) * weight;
            green[x] += (line[x] & GREEN) * weight;
        }
    }

    private static void pack(int[] redBlue, int[] green, int[] line) {
        for (int x = 0; x < line.length; x++) {
            line[x] = pixel(redBlue[x], green[x]);
        }
    }

    private void narrow(int[] line, int[] row) {
        for (int x = 0; x < across.first.length; x++) {
            int redBlue = 0x800080;
            int green = 0x8000;
            for (int tap = 0; tap < across.taps; tap++) {
                int pixel = line[across.first[x] + tap];
                int weight = across.weights[x * across.taps + tap];
                redBlue += (pixel & RED_BLUE) * weight;
                green += (pixel & GREEN) * weight;
            }
            row[x] = pixel(redBlue, green);
        }
    }

    private static int pixel(int redBlue, int green) {
        return ((redBlue >>> 8) & RED_BLUE) | ((green >>> 8) & GREEN);
    }
}
