package dev.deskhand.ui.imaging;

import dev.deskhand.ui.geometry.Size;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Joins baseline JPEGs of a picture's bands, encoded side by side, into one. A restart marker resets a decoder to the
 * state in which each band's encoder began, so the bands' data can follow each other as they are.
 */
final class JpegBands {
    private static final int BASELINE_FRAME = 0xC0;
    private static final int FIRST_RESTART = 0xD0;
    private static final int START_OF_SCAN = 0xDA;
    private static final int RESTART_INTERVAL = 0xDD;
    private static final int MARKER = 2;

    private JpegBands() {}

    /** Nothing if the bands do not share their tables, which libjpeg-turbo's environment variables can bring about. */
    static Optional<byte[]> join(List<byte[]> bands, Size size) {
        var first = ByteBuffer.wrap(bands.getFirst());
        int frame = find(first, BASELINE_FRAME);
        int scan = find(first, START_OF_SCAN);
        if (frame < 0 || find(first, RESTART_INTERVAL) >= 0) {
            return Optional.empty();
        }
        int height = frame + 5;
        int data = endOfSegment(first, scan);
        int interval =
                Math.ceilDiv(size.width(), PixelRows.BLOCK) * Math.ceilDiv(first.getChar(height), PixelRows.BLOCK);
        if (interval > 0xFFFF
                || !bands.stream()
                        .allMatch(band -> band.length > data
                                && Arrays.equals(band, height + 2, data, first.array(), height + 2, data))) {
            return Optional.empty();
        }
        var joined = ByteBuffer.allocate(
                data + 6 + bands.stream().mapToInt(band -> band.length - data).sum());
        joined.put(first.array(), 0, scan).putChar(height, (char) size.height());
        joined.put((byte) 0xFF).put((byte) RESTART_INTERVAL).putChar((char) 4).putChar((char) interval);
        joined.put(first.array(), scan, data - scan);
        for (int i = 0; i < bands.size(); i++) {
            if (i > 0) {
                // Turns the previous band's end-of-image marker into a restart.
                joined.put(joined.position() - 1, (byte) (FIRST_RESTART + (i - 1) % 8));
            }
            joined.put(bands.get(i), data, bands.get(i).length - data);
        }
        return Optional.of(joined.array());
    }

    /** Where a segment of the header starts, or -1. */
    private static int find(ByteBuffer jpeg, int marker) {
        for (int at = MARKER; ; at = endOfSegment(jpeg, at)) {
            int found = jpeg.get(at + 1) & 0xFF;
            if (found == marker || found == START_OF_SCAN) {
                return found == marker ? at : -1;
            }
        }
    }

    private static int endOfSegment(ByteBuffer jpeg, int start) {
        return start + MARKER + jpeg.getChar(start + MARKER);
    }
}
