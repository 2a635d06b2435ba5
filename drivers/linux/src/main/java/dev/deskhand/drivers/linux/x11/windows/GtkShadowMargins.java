package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.drivers.linux.x11.server.X11Property;
import dev.deskhand.ui.geometry.Rect;
import java.util.Arrays;

/** The margin in which a window that decorates itself draws its shadow. */
record GtkShadowMargins(int left, int right, int top, int bottom) {
    private static final int MAX_WIDTH = 1000;

    static GtkShadowMargins of(X11Property extents) {
        int[] sides = extents.numbers();
        return sides.length == 4 && Arrays.stream(sides).allMatch(side -> side >= 0 && side <= MAX_WIDTH)
                ? new GtkShadowMargins(sides[0], sides[1], sides[2], sides[3])
                : new GtkShadowMargins(0, 0, 0, 0);
    }

    Rect strip(Rect outer) {
        var inner = new Rect(outer.x() + left, outer.y() + top, outer.w() - left - right, outer.h() - top - bottom);
        return inner.hasArea() ? inner : outer;
    }

    Rect around(Rect inner) {
        return new Rect(inner.x() - left, inner.y() - top, inner.w() + left + right, inner.h() + top + bottom);
    }
}
