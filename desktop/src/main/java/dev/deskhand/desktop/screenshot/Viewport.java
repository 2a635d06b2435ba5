package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;

/** Ties the pixels of one image to the screen area that it shows. */
public record Viewport(Rect screen, Size image) {
    /** Image pixels for each screen unit, across. */
    public double scaleX() {
        return (double) image.width() / screen.w();
    }

    public double scaleY() {
        return (double) image.height() / screen.h();
    }

    /** Whether a pixel's position in the image is also its position on the screen. */
    public boolean isIdentity() {
        return screen.equals(Rect.of(image));
    }

    public Point toScreen(double x, double y) {
        if (x < 0 || y < 0 || x >= image.width() || y >= image.height()) {
            throw Failure.invalid(
                    new Point((int) Math.floor(x), (int) Math.floor(y)) + " is outside the " + image + " screenshot",
                    "use a point inside the image, or leave screenshot_id out for screen coordinates");
        }
        return screen.origin()
                .plus(new Point(
                        Math.clamp(Math.round(x / scaleX()), 0, screen.w() - 1),
                        Math.clamp(Math.round(y / scaleY()), 0, screen.h() - 1)));
    }

    /** Where an area of the image lies on the screen. */
    public Rect toScreen(Rect area) {
        return new Rect(
                screen.x() + (int) Math.round(area.x() / scaleX()),
                screen.y() + (int) Math.round(area.y() / scaleY()),
                (int) Math.ceil(area.w() / scaleX()),
                (int) Math.ceil(area.h() / scaleY()));
    }

    /** Where an area of the screen lies in the image. */
    public Rect toImage(Rect area) {
        return new Rect(
                (int) Math.round((area.x() - screen.x()) * scaleX()),
                (int) Math.round((area.y() - screen.y()) * scaleY()),
                (int) Math.round(area.w() * scaleX()),
                (int) Math.round(area.h() * scaleY()));
    }
}
