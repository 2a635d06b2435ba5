package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Judges from pixels alone whether a control is where it is said to be. It asks nothing of accessibility. */
record PixelWitness(Desktop desktop, Rect screen) {
    /** GTK 4 gives a control's place without its padding and frame. */
    private static final int PADDING = 20;

    /** How far a slider's knob or a frame reaches beyond the place. */
    private static final int OVERHANG = 10;

    private static final int LEAST_CONTRAST = 3;
    private static final Duration FADE = Duration.ofMillis(450);

    /** What shows that a place is a control's. */
    enum Evidence {
        /** It lit up under the pointer, and the light is centred on the place. */
        HOVER,
        /** It does not light up; something is drawn in the place, with a clear line above it and below. */
        DRAWING,
        NONE
    }

    Evidence of(Rect bounds, Point resting) {
        Rect around = grown(bounds, 3 * PADDING).intersection(screen).orElseThrow();
        int[][] calm = settled(resting, around);
        int[][] again = pixels(around);
        int[][] lit = settled(bounds.center(), around);
        Rect changed = null;
        int end = tooltipTop(calm, lit, bounds.center().y() - around.y());
        for (int y = 0; y < end; y++) {
            for (int x = 0; x < around.w(); x++) {
                if (differs(calm[y][x], lit[y][x]) && !differs(calm[y][x], again[y][x])) {
                    var pixel = new Rect(around.x() + x, around.y() + y, 1, 1);
                    if (grown(bounds, PADDING).contains(pixel.origin())) {
                        changed = changed == null ? pixel : changed.union(pixel);
                    }
                }
            }
        }
        if (changed != null
                && Math.abs(changed.center().y() - bounds.center().y()) <= Math.max(4, bounds.h() / 6)
                && changed.intersection(bounds).isPresent()) {
            return Evidence.HOVER;
        }
        boolean neighbourLit =
                changed != null && Math.abs(changed.h() - bounds.h()) <= 2 && changed.contains(bounds.center());
        return !neighbourLit && isDrawnApart(calm, bounds.movedBy(new Point(-around.x(), -around.y())))
                ? Evidence.DRAWING
                : Evidence.NONE;
    }

    /** The rows from here down belong to a tooltip, which is a dark box below the pointer. */
    private static int tooltipTop(int[][] calm, int[][] lit, int from) {
        return IntStream.range(from, lit.length)
                .filter(y -> IntStream.range(0, lit[y].length)
                                .filter(x -> (lit[y][x] & 0xC0C0C0) == 0 && differs(calm[y][x], lit[y][x]))
                                .count()
                        > PADDING)
                .findFirst()
                .orElse(lit.length);
    }

    private static boolean isDrawnApart(int[][] picture, Rect place) {
        int inset = Math.min(6, place.w() / 4);
        int left = place.x() + inset;
        int right = place.x() + place.w() - inset;
        IntPredicate clear = y -> y < 0
                || y >= picture.length
                || IntStream.range(left + 1, right).noneMatch(x -> differs(picture[y][x], picture[y][x - 1]));
        int bottom = place.y() + place.h() - 1;
        boolean drawn = IntStream.rangeClosed(Math.max(0, place.y() - 6), Math.min(picture.length - 1, bottom + 6))
                .anyMatch(y -> IntStream.range(left, right)
                        .anyMatch(x ->
                                differs(picture[y][x], picture[place.center().y()][left])));
        return drawn
                && IntStream.rangeClosed(place.y() - OVERHANG, place.y() + 2).anyMatch(clear)
                && IntStream.rangeClosed(bottom - 2, bottom + OVERHANG).anyMatch(clear);
    }

    /** The picture once the program has answered the move and has stopped drawing, or has faded for long enough. */
    private int[][] settled(Point pointer, Rect area) {
        desktop.input().send(new Gesture.Move(pointer.plus(new Point(1, 0))), soon());
        desktop.input().send(new Gesture.Move(pointer), soon());
        var _ = desktop.windows().awaitProgram(null, FADE, FADE.multipliedBy(20), soon());
        Deadline fading = Deadline.after(FADE);
        ScreenDamage damage = desktop.screen().damage().orElseThrow();
        while (!fading.expired() && fading.within(Duration.ofMillis(80)).completes(damage.next(soon()))) {
            fading.idle(Duration.ofMillis(20));
        }
        return pixels(area);
    }

    private int[][] pixels(Rect area) {
        try (ScreenCapture capture = desktop.screen().capture(area, soon())) {
            int[][] rows = new int[area.h()][area.w()];
            for (int y = 0; y < area.h(); y++) {
                for (int x = 0; x < area.w(); x++) {
                    rows[y][x] = capture.raster().rgb(x, y);
                }
            }
            return rows;
        }
    }

    private static boolean differs(int one, int other) {
        return IntStream.of(0, 8, 16)
                .anyMatch(shift -> Math.abs(((one >> shift) & 0xFF) - ((other >> shift) & 0xFF)) >= LEAST_CONTRAST);
    }

    private static Rect grown(Rect area, int margin) {
        return new Rect(area.x() - margin, area.y() - margin, area.w() + 2 * margin, area.h() + 2 * margin);
    }
}
