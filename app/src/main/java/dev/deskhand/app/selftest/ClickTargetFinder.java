package dev.deskhand.app.selftest;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the {@link TestWindow}'s target in a screenshot. */
final class ClickTargetFinder {
    /** Colour management changes the target's colour a little. */
    private static final int COLOUR_TOLERANCE = 24;

    private ClickTargetFinder() {}

    /** The centre of the one solid square in the target's colour. With two, a click could reach a window of the user's. */
    static Optional<Point> in(Raster picture) {
        var found = new ArrayList<Rect>();
        int least = TestWindow.TARGET_SIDE / 2;
        for (int y = 0; y < picture.size().height(); y += least) {
            for (int x = 0; x < picture.size().width(); x += least) {
                var point = new Point(x, y);
                if (isTarget(picture, point) && found.stream().noneMatch(area -> area.contains(point))) {
                    Rect area = new Rect(x - reach(picture, point, -1, 0), y - reach(picture, point, 0, -1), 1, 1)
                            .union(new Rect(x + reach(picture, point, 1, 0), y + reach(picture, point, 0, 1), 1, 1));
                    if (area.w() >= least && Math.abs(area.w() - area.h()) <= 2) {
                        found.add(area);
                    }
                }
            }
        }
        return found.size() == 1 ? Optional.of(found.getFirst().center()) : Optional.empty();
    }

    private static int reach(Raster picture, Point from, int across, int down) {
        int steps = 0;
        while (isTarget(picture, from.plus(new Point(across * (steps + 1), down * (steps + 1))))) {
            steps++;
        }
        return steps;
    }

    private static boolean isTarget(Raster picture, Point at) {
        return Rect.of(picture.size()).contains(at)
                && IntStream.of(0, 8, 16)
                        .allMatch(shift -> Math.abs(((picture.rgb(at.x(), at.y()) >> shift) & 0xFF)
                                        - ((TestWindow.TARGET_COLOUR >> shift) & 0xFF))
                                <= COLOUR_TOLERANCE);
    }
}
