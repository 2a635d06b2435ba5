package dev.deskhand.drivers.linux.wayland.wlroots;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;

/** Turns an output's buffer into what the user sees. */
final class ScreencopyPixels {
    private static final int ARGB = 0;
    private static final int XRGB = 1;

    private ScreencopyPixels() {}

    /** The buffer itself where it is already upright and in our order of colours, else a copy. */
    static Raster upright(ByteBuffer bytes, ScreencopyBuffers.Shape shape, boolean bottomUp, int transform) {
        var stored = new Raster(bytes, shape.size(), shape.stride());
        if ((shape.format() == ARGB || shape.format() == XRGB) && !bottomUp && transform == 0) {
            return stored;
        }
        IntUnaryOperator colour = colour(shape.format());
        int width = shape.size().width();
        int height = shape.size().height();
        Raster seen = Raster.blank(transform % 2 == 0 ? shape.size() : new Size(height, width));
        int last = seen.size().width() - 1;
        for (int y = 0; y < height; y++) {
            int row = (bottomUp ? height - 1 - y : y) * shape.stride();
            for (int x = 0; x < width; x++) {
                // The buffer holds the picture flipped, and then turned anticlockwise.
                int across = switch (transform % 4) {
                    case 0 -> x;
                    case 1 -> height - 1 - y;
                    case 2 -> width - 1 - x;
                    default -> y;
                };
                int down = switch (transform % 4) {
                    case 0 -> y;
                    case 1 -> x;
                    case 2 -> height - 1 - y;
                    default -> width - 1 - x;
                };
                seen.set(
                        transform < 4 ? across : last - across,
                        down,
                        colour.applyAsInt(stored.pixels().getInt(row + 4 * x)));
            }
        }
        return seen;
    }

    private static IntUnaryOperator colour(int format) {
        byte[] fourcc = ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(format)
                .array();
        return switch (format == ARGB || format == XRGB ? "XR24" : new String(fourcc, US_ASCII)) {
            case "XR24" -> pixel -> pixel;
            case "XB24", "AB24" -> ScreencopyPixels::swapped;
            case "XR30", "AR30" -> ScreencopyPixels::narrowed;
            case "XB30", "AB30" -> pixel -> swapped(narrowed(pixel));
            default ->
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "the compositor offers its pixels only in the format 0x" + Integer.toHexString(format),
                        "set the monitor to 8 or 10 bits a colour");
        };
    }

    private static int swapped(int pixel) {
        return Integer.reverseBytes(pixel) >>> 8;
    }

    private static int narrowed(int pixel) {
        return ((pixel >> 6) & 0xFF0000) | ((pixel >> 4) & 0xFF00) | ((pixel >> 2) & 0xFF);
    }
}
