package dev.deskhand.ui.imaging;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Compresses filtered rows of pixels, which on a desktop are mostly zeros. General compressors hash every byte of those
 * runs, which would be most of a screenshot's time; this one jumps over runs and matches, and otherwise steps by pixels.
 */
final class PixelDeflater {
    private static final int HASH_BITS = 13;
    private static final int PIXEL = 3;
    private static final long TWO_PIXELS = 0xFFFF_FFFF_FFFFL;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final DeflateBlocks blocks = new DeflateBlocks();

    /** Where two pixels of each hash were last seen. Entries left from earlier data are harmless: all are verified. */
    private final int[] seen = new int[1 << HASH_BITS];

    /** Adds some bytes. Matches do not reach back into earlier ones. */
    void add(byte[] data, int length) {
        int at = 0;
        while (at + Long.BYTES <= length) {
            at += step(data, at, length);
        }
        while (at < length) {
            blocks.literal(data[at++]);
        }
    }

    /** Deflate blocks that end on a byte boundary, none of them marked as the last. */
    byte[] finish() {
        return blocks.finish();
    }

    /** Encodes what stands at one position, and returns how many bytes that took. */
    private int step(byte[] data, int at, int end) {
        long next = (long) LONGS.get(data, at) & TWO_PIXELS;
        int earlier;
        if (next == 0 && at > 0 && data[at - 1] == 0) {
            earlier = at - 1;
        } else {
            int slot = (int) ((next * 0x9E37_79B9_7F4A_7C15L) >>> (64 - HASH_BITS));
            earlier = seen[slot];
            seen[slot] = at;
        }
        int distance = at - earlier;
        if (distance <= 0
                || distance > DeflateBlocks.MAX_DISTANCE
                || ((long) LONGS.get(data, earlier) & TWO_PIXELS) != next) {
            for (int i = 0; i < PIXEL; i++) {
                blocks.literal(data[at + i]);
            }
            return PIXEL;
        }
        int differs = Arrays.mismatch(data, at, end, data, earlier, end - distance);
        int length = differs < 0 ? end - at : differs;
        int left = length;
        while (left >= DeflateBlocks.MIN_MATCH) {
            int part = Math.min(left, DeflateBlocks.MAX_MATCH);
            blocks.match(part, distance);
            left -= part;
        }
        return length - left;
    }
}
