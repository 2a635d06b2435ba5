package dev.deskhand.ui.imaging;

import dev.deskhand.ui.geometry.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A view of pixels, four bytes each in the order blue, green, red, unused. The buffer belongs to whoever made it.
 *
 * @param pixels starts with the top left pixel at index 0; its position is ignored
 * @param stride the bytes from one row to the next
 */
public record Raster(ByteBuffer pixels, Size size, int stride) {
    public Raster {
        pixels = pixels.duplicate().position(0).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A black raster on the heap. */
    public static Raster blank(Size size) {
        return new Raster(ByteBuffer.allocate(size.width() * size.height() * 4), size, size.width() * 4);
    }

    /** The pixel as 0xRRGGBB. */
    public int rgb(int x, int y) {
        return pixels.getInt(y * stride + x * 4) & 0xFFFFFF;
    }

    public void set(int x, int y, int rgb) {
        pixels.putInt(y * stride + x * 4, rgb);
    }

    /** Whether every pixel has the same colour. */
    public boolean isUniform() {
        int first = rgb(0, 0);
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < size.width(); x++) {
                if (rgb(x, y) != first) {
                    return false;
                }
            }
        }
        return true;
    }
}
