package dev.deskhand.ui.geometry;

/** A position, which may be negative on a desktop with several monitors. */
public record Point(int x, int y) {
    public Point plus(Point other) {
        return new Point(x + other.x, y + other.y);
    }

    public Point minus(Point other) {
        return new Point(x - other.x, y - other.y);
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}
