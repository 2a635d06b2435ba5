package dev.deskhand.ui.geometry;

/** A width and a height. */
public record Size(int width, int height) {
    /** Shrunk in proportion until its long edge is at most {@code longEdge}; never enlarged. */
    public Size fitting(int longEdge) {
        double ratio = (double) longEdge / Math.max(width, height);
        return ratio >= 1 ? this : times(ratio);
    }

    /** Scaled and rounded, keeping at least one unit each way. */
    public Size times(double ratio) {
        return new Size((int) Math.max(1, Math.round(width * ratio)), (int) Math.max(1, Math.round(height * ratio)));
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
