package dev.deskhand.ui.imaging;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Writes literals and matches as deflate blocks (RFC 1951), each with a code of its own. */
final class DeflateBlocks {
    static final int MIN_MATCH = 3;
    static final int MAX_MATCH = 258;
    static final int MAX_DISTANCE = 32_768;

    private static final int END_OF_BLOCK = 256;
    private static final int LONGEST_MATCH_SYMBOL = 285;
    private static final int DISTANCE_SYMBOLS = 30;
    private static final int MAX_TOKEN_BYTES = 6;
    private static final int MAX_HEADER_BYTES = 200;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** A literal byte, or a match as its distance shifted left by 9 plus its length. */
    private final int[] tokens = new int[16_384];

    private final int[] symbolCounts = new int[LONGEST_MATCH_SYMBOL + 1];
    private final int[] distanceCounts = new int[DISTANCE_SYMBOLS];
    private int count;
    private byte[] out = new byte[0];
    private int size;
    private long pending;
    private int pendingBits;

    void literal(byte value) {
        symbolCounts[value & 0xFF]++;
        add(value & 0xFF);
    }

    void match(int length, int distance) {
        symbolCounts[lengthSymbol(length)]++;
        distanceCounts[distanceSymbol(distance)]++;
        add(distance << 9 | length);
    }

    /** The blocks so far, ended on a byte boundary by an empty stored block, so that more can be appended. */
    byte[] finish() {
        writeBlock();
        write(0, 3);
        write(0, -pendingBits & 7);
        write(0xFFFF_0000L, 32);
        return Arrays.copyOf(out, size);
    }

    private void add(int token) {
        tokens[count++] = token;
        if (count == tokens.length) {
            writeBlock();
        }
    }

    private void writeBlock() {
        int room = size + MAX_HEADER_BYTES + count * MAX_TOKEN_BYTES;
        if (out.length < room) {
            out = Arrays.copyOf(out, Math.max(room, 2 * size));
        }
        // A code needs two symbols to be complete.
        symbolCounts[0]++;
        symbolCounts[END_OF_BLOCK]++;
        distanceCounts[0]++;
        distanceCounts[1]++;
        HuffmanCode symbols = HuffmanCode.forCounts(symbolCounts);
        HuffmanCode distances = HuffmanCode.forCounts(distanceCounts);
        writeHeader(symbols, distances);
        for (int i = 0; i < count; i++) {
            writeToken(tokens[i], symbols, distances);
        }
        write(symbols, END_OF_BLOCK);
        Arrays.fill(symbolCounts, 0);
        Arrays.fill(distanceCounts, 0);
        count = 0;
    }

    /** Spells every code length in four bits, which costs 160 bytes a block and saves a third code. */
    private void writeHeader(HuffmanCode symbols, HuffmanCode distances) {
        write(0b100, 3);
        write(symbolCounts.length - 257, 5);
        write(DISTANCE_SYMBOLS - 1, 5);
        write(19 - 4, 4);
        for (int i = 0; i < 19; i++) {
            write(i < 3 ? 0 : 4, 3);
        }
        for (HuffmanCode code : List.of(symbols, distances)) {
            for (int length : code.lengths()) {
                write(Integer.reverse(length) >>> 28, 4);
            }
        }
    }

    private void writeToken(int token, HuffmanCode symbols, HuffmanCode distances) {
        if (token < END_OF_BLOCK) {
            write(symbols, token);
            return;
        }
        int length = token & 0x1FF;
        int distance = token >>> 9;
        write(symbols, lengthSymbol(length));
        writeExtra(length == MAX_MATCH ? 0 : length - MIN_MATCH, 2);
        write(distances, distanceSymbol(distance));
        writeExtra(distance - 1, 1);
    }

    private static int lengthSymbol(int length) {
        return length == MAX_MATCH ? LONGEST_MATCH_SYMBOL : END_OF_BLOCK + 1 + bucket(length - MIN_MATCH, 2);
    }

    private static int distanceSymbol(int distance) {
        return bucket(distance - 1, 1);
    }

    /** A symbol names a value's highest set bit and the {@code precision} bits after it; the rest follow as they are. */
    private static int bucket(int value, int precision) {
        int extra = extraBits(value, precision);
        return (extra << precision) + (value >> extra);
    }

    private static int extraBits(int value, int precision) {
        return Math.max(0, 31 - Integer.numberOfLeadingZeros(value) - precision);
    }

    private void writeExtra(int value, int precision) {
        int extra = extraBits(value, precision);
        write(value & ((1 << extra) - 1), extra);
    }

    private void write(HuffmanCode code, int symbol) {
        write(code.words()[symbol], code.lengths()[symbol]);
    }

    private void write(long bits, int length) {
        pending |= bits << pendingBits;
        pendingBits += length;
        LONGS.set(out, size, pending);
        size += pendingBits >> 3;
        pending >>>= pendingBits & ~7;
        pendingBits &= 7;
    }
}
