package dev.deskhand.desktop.driver;

import dev.deskhand.ui.imaging.Raster;

/** A picture of an area. It may have more pixels than the area has units. */
public sealed interface ScreenCapture extends AutoCloseable {
    /** Pixels on loan from the driver, valid until this is closed. The borrower may draw on them. */
    record Leased(Raster raster, Runnable release) implements ScreenCapture {
        @Override
        public void close() {
            release.run();
        }
    }

    /** A PNG or JPEG, from a desktop that hands out nothing else. */
    record Encoded(byte[] bytes) implements ScreenCapture {
        @Override
        public void close() {}
    }

    @Override
    void close();
}
