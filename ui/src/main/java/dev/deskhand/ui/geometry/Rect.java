package dev.deskhand.ui.geometry;

import java.util.Optional;

/** An area that includes its left and top edges and excludes its right and bottom ones. */
public record Rect(int x, int y, int w, int h) {
    public static Rect at(Point origin, Size size) {
        return new Rect(origin.x(), origin.y(), size.width(), size.height());
    }

    public static Rect of(Size size) {
        return at(new Point(0, 0), size);
    }

    public Point origin() {
        return new Point(x, y);
    }

    public Size size() {
        return new Size(w, h);
    }

    public Point center() {
        return new Point(x + w / 2, y + h / 2);
    }

    public boolean hasArea() {
        return w > 0 && h > 0;
    }

    public boolean contains(Point point) {
        return point.x() >= x && point.x() < right() && point.y() >= y && point.y() < bottom();
    }

    public Rect movedBy(Point offset) {
        return at(origin().plus(offset), size());
    }

    /** The area that both cover, if there is any. */
    public Optional<Rect> intersection(Rect other) {
        int left = Math.max(x, other.x);
        int top = Math.max(y, other.y);
        long width = Math.min(right(), other.right()) - left;
        long height = Math.min(bottom(), other.bottom()) - top;
        return width > 0 && height > 0 ? Optional.of(new Rect(left, top, (int) width, (int) height)) : Optional.empty();
    }

    /** The smallest rectangle around both. */
    public Rect union(Rect other) {
        int left = Math.min(x, other.x);
        int top = Math.min(y, other.y);
        return new Rect(left, top, (int) (Math.max(right(), other.right()) - left), (int)
                (Math.max(bottom(), other.bottom()) - top));
    }

    // Long, because programs report hidden elements at the ends of the int range.
    private long right() {
        return (long) x + w;
    }

    private long bottom() {
        return (long) y + h;
    }

    @Override
    public String toString() {
        return size() + " at " + origin();
    }
}
