package dev.deskhand.desktop.screenshot;

import dev.deskhand.ui.imaging.EncodedPicture;

/**
 * A screenshot that was taken.
 *
 * @param blank whether every pixel has the same colour
 */
public record DesktopScreenshot(CaptureArea captured, EncodedPicture picture, boolean blank) {
    public Viewport viewport() {
        return new Viewport(captured.area(), picture.size());
    }
}
