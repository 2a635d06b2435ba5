package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Maps a toolkit's coordinates to screen pixels. */
record AtspiCoordinateTransform(double scale, double dx, double dy) {
    static final AtspiCoordinateTransform NONE = new AtspiCoordinateTransform(1, 0, 0);
    private static final int LARGEST_GTK_SCALE = 4;

    /** The transform under which a toolkit's idea of a window best agrees with the window system's. */
    static AtspiCoordinateTransform fitting(AtspiToolkit toolkit, Rect claimed, Rect real) {
        double ratio = (double) real.w() / claimed.w();
        if (toolkit == AtspiToolkit.GTK4) {
            // What is left over is a border that GTK draws all round and does not count.
            long scale = Math.max(1, Math.round(ratio));
            return new AtspiCoordinateTransform(
                    (double) scale,
                    real.x() + (real.w() - claimed.w() * scale) / 2.0 - (double) (claimed.x() * scale),
                    real.y() + (real.h() - claimed.h() * scale) / 2.0 - (double) (claimed.y() * scale));
        }
        if (toolkit == AtspiToolkit.GTK3) {
            // Its idea includes the title bar or the shadow, so the sizes alone would mislead.
            return IntStream.rangeClosed(1, LARGEST_GTK_SCALE)
                    .mapToObj(scale -> new AtspiCoordinateTransform(scale, 0, 0))
                    .min(Comparator.comparingInt(transform -> transform.misfit(claimed, real)))
                    .orElseThrow();
        }
        boolean enlarged = ratio > 1.04 && Math.abs((double) real.h() / claimed.h() / ratio - 1) < 0.03;
        return enlarged
                ? new AtspiCoordinateTransform(ratio, real.x() - claimed.x() * ratio, real.y() - claimed.y() * ratio)
                : NONE;
    }

    /** For a window measured from its own corner, which may count a shadow all round or leave out a title bar. */
    static AtspiCoordinateTransform shifting(Rect claimed, Rect real) {
        double side = (real.w() - claimed.w()) / 2.0;
        double top =
                real.h() > claimed.h() ? real.h() - claimed.h() - Math.max(0, side) : (real.h() - claimed.h()) / 2.0;
        return new AtspiCoordinateTransform(1, real.x() + side - claimed.x(), real.y() + top - claimed.y());
    }

    Rect apply(Rect area) {
        return new Rect(
                (int) Math.round(area.x() * scale + dx),
                (int) Math.round(area.y() * scale + dy),
                (int) Math.round(area.w() * scale),
                (int) Math.round(area.h() * scale));
    }

    /** The toolkit's name for a point of the screen. */
    Point revert(Point point) {
        return new Point((int) Math.floor((point.x() - dx) / scale), (int) Math.floor((point.y() - dy) / scale));
    }

    /** The distances between the four pairs of edges, added up. */
    int misfit(Rect claimed, Rect real) {
        Rect mapped = apply(claimed);
        int left = mapped.x() - real.x();
        int top = mapped.y() - real.y();
        return Math.abs(left)
                + Math.abs(top)
                + Math.abs(left + mapped.w() - real.w())
                + Math.abs(top + mapped.h() - real.h());
    }
}
