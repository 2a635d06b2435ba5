package dev.deskhand.desktop.screenshot;

import dev.deskhand.ui.imaging.Picture;

/**
 * A screenshot that was taken.
 *
 * @param blank whether every pixel has the same colour
 */
public record Shot(Framing framing, Picture picture, boolean blank) {
    public Viewport viewport() {
        return new Viewport(framing.area(), picture.size());
    }
}
