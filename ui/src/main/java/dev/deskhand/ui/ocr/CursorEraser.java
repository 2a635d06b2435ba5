package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a terminal's cursor out of a picture, where it would run into the letters around it or be read as one. */
final class CursorEraser {
    /** A cursor's width in pixels. */
    private static final int NARROWEST = 5;

    private static final int WIDEST = 32;

    private CursorEraser() {}

    /** A copy without the first empty frame or block that is shaped like a cell; the raster itself if it has none. */
    static Raster erased(Raster raster) {
        for (int y = 0; y < raster.size().height(); y++) {
            for (int x = 1; x + NARROWEST < raster.size().width(); x++) {
                Rect cursor = raster.rgb(x, y) == raster.rgb(x - 1, y) ? null : cursorAt(raster, x, y);
                if (cursor != null) {
                    Raster result = ImageCodec.scale(raster, raster.size());
                    fill(result, cursor, raster.rgb(x - 1, y));
                    return result;
                }
            }
        }
        return raster;
    }

    private static @Nullable Rect cursorAt(Raster raster, int left, int top) {
        int rim = raster.rgb(left, top);
        int right = left;
        while (right < raster.size().width() - 1 && right - left <= WIDEST && raster.rgb(right, top) == rim) {
            right++;
        }
        int width = right - left;
        if (width < NARROWEST || width > WIDEST) {
            return null;
        }
        int bottom = top;
        while (bottom < raster.size().height()
                && raster.rgb(left, bottom) == rim
                && raster.rgb(right - 1, bottom) == rim
                && raster.rgb(left - 1, bottom) != rim
                && raster.rgb(right, bottom) != rim) {
            bottom++;
        }
        var area = new Rect(left, top, width, bottom - top);
        return area.h() * 2 >= width * 3 && area.h() <= width * 3 && isEmpty(raster, area) && standsOut(raster, area)
                ? area
                : null;
    }

    /** The gap between two upright strokes has that shape too, but its colour goes on beyond them. */
    private static boolean standsOut(Raster raster, Rect area) {
        int rim = raster.rgb(area.x(), area.y());
        return IntStream.range(area.x() + area.w(), Math.min(raster.size().width(), area.x() + 2 * area.w()))
                .noneMatch(x -> raster.rgb(x, area.y() + area.h() - 1) == rim);
    }

    private static boolean isEmpty(Raster raster, Rect area) {
        int rim = raster.rgb(area.x(), area.y());
        int inside = raster.rgb(area.x() + 1, area.y() + 1);
        for (int y = 1; y < area.h(); y++) {
            for (int x = 1; x < area.w() - 1; x++) {
                if (raster.rgb(area.x() + x, area.y() + y) != (y == area.h() - 1 ? rim : inside)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void fill(Raster raster, Rect area, int rgb) {
        for (int y = area.y(); y < area.y() + area.h(); y++) {
            for (int x = area.x(); x < area.x() + area.w(); x++) {
                raster.set(x, y, rgb);
            }
        }
    }
}
