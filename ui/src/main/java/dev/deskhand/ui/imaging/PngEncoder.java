package dev.deskhand.ui.imaging;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

/**
 * Writes 24-bit PNG for speed: every row is filtered against the one above, and bands of rows are compressed side by
 * side, each into a chunk of its own.
 */
final class PngEncoder {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final byte[] ZLIB_HEADER = {0x78, 0x01};
    private static final byte[] LAST_EMPTY_BLOCK = {0x03, 0x00};
    private static final byte FILTER_UP = 2;
    private static final int ADLER_BASE = 65521;
    private static final int CHUNK_OVERHEAD = 12;
    private static final int PIECE_BYTES = 128 * 1024;

    /** One band, deflated, with the checksum and length of what went in. */
    private record Part(byte[] deflated, long adler, long length) {}

    private PngEncoder() {}

    static byte[] encode(PixelRows rows) {
        List<Part> parts = rows.inBands(band -> compress(rows, band));
        byte[] header = ByteBuffer.allocate(13)
                .putInt(rows.size().width())
                .putInt(rows.size().height())
                .put(new byte[] {8, 2, 0, 0, 0})
                .array();
        var data = new ArrayList<byte[]>();
        data.add(ZLIB_HEADER);
        parts.forEach(part -> data.add(part.deflated));
        data.add(ByteBuffer.allocate(6)
                .put(LAST_EMPTY_BLOCK)
                .putInt(adlerOf(parts))
                .array());

        int dataBytes =
                data.stream().mapToInt(chunk -> chunk.length + CHUNK_OVERHEAD).sum();
        var file = ByteBuffer.allocate(SIGNATURE.length + header.length + 2 * CHUNK_OVERHEAD + dataBytes)
                .put(SIGNATURE);
        putChunk(file, "IHDR", header);
        data.forEach(chunk -> putChunk(file, "IDAT", chunk));
        putChunk(file, "IEND", new byte[0]);
        return file.array();
    }

    private static Part compress(PixelRows rows, PixelRows.Band band) {
        int width = rows.size().width();
        int rowBytes = 1 + 3 * width;
        PixelRows.Reader reader = rows.reader();
        int[] above = new int[width];
        int[] row = new int[width];
        byte[] piece = new byte[Math.max(rowBytes, PIECE_BYTES)];
        int filled = 0;
        var adler = new Adler32();
        var deflater = new PixelDeflater();
        if (band.top() > 0) {
            reader.read(band.top() - 1, above);
        }
        for (int y = band.top(); y < band.bottom(); y++) {
            reader.read(y, row);
            filter(row, above, piece, filled);
            filled += rowBytes;
            if (filled + rowBytes > piece.length || y == band.bottom() - 1) {
                adler.update(piece, 0, filled);
                deflater.add(piece, filled);
                Arrays.fill(piece, (byte) 0);
                filled = 0;
            }
            int[] done = above;
            above = row;
            row = done;
        }
        return new Part(deflater.finish(), adler.getValue(), (long) rowBytes * (band.bottom() - band.top()));
    }

    /** Writes into bytes that are zero, and so can skip whatever equals the row above. */
    private static void filter(int[] row, int[] above, byte[] piece, int start) {
        piece[start] = FILTER_UP;
        for (int x = PixelRows.nextDifference(row, above, 0);
                x < row.length;
                x = PixelRows.nextDifference(row, above, x)) {
            for (int end = Math.min(row.length, x + PixelRows.STRETCH); x < end; x++) {
                piece[start + 3 * x + 1] = (byte) ((row[x] >> 16) - (above[x] >> 16));
                piece[start + 3 * x + 2] = (byte) ((row[x] >> 8) - (above[x] >> 8));
                piece[start + 3 * x + 3] = (byte) (row[x] - above[x]);
            }
        }
    }

    /** The checksum of all the bands in a row, from each band's own. */
    private static int adlerOf(List<Part> parts) {
        long sum = 1;
        long sumOfSums = 0;
        for (Part part : parts) {
            sumOfSums =
                    Math.floorMod(sumOfSums + (part.adler >>> 16) + (part.length % ADLER_BASE) * (sum - 1), ADLER_BASE);
            sum = Math.floorMod(sum + (part.adler & 0xFFFF) - 1, ADLER_BASE);
        }
        return (int) (sumOfSums << 16 | sum);
    }

    private static void putChunk(ByteBuffer file, String type, byte[] content) {
        byte[] name = type.getBytes(US_ASCII);
        var crc = new CRC32();
        crc.update(name);
        crc.update(content);
        file.putInt(content.length).put(name).put(content).putInt((int) crc.getValue());
    }
}
