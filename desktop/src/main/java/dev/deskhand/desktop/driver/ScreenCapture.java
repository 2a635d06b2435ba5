package dev.deskhand.desktop.driver;

import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;

/**
 * A picture of an area, which may have more pixels than the area has units. They are on loan from the driver until this
 * is closed, and the borrower may draw on them.
 */
public record ScreenCapture(Raster raster, Runnable release) implements AutoCloseable {
    /** From a PNG or JPEG. */
    public static ScreenCapture decode(byte[] picture) {
        return new ScreenCapture(ImageCodec.decode(picture), () -> {});
    }

    @Override
    public void close() {
        release.run();
    }
}
