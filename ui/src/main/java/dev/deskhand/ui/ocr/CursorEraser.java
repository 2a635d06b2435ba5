package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import java.util.stream.IntStream;

/** Takes a terminal's cursor out of a picture, where its edges would be read as bars and underscores. */
final class CursorEraser {
    private CursorEraser() {}

    /** A copy without the first empty frame or block that has the size of a cell; the raster itself if it has none. */
    static Raster erased(Raster raster, Size cell) {
        for (int y = 1; y + cell.height() < raster.size().height(); y++) {
            for (int x = 1; x + cell.width() < raster.size().width(); x++) {
                if (raster.rgb(x, y) != raster.rgb(x - 1, y) && isCursor(raster, Rect.at(new Point(x, y), cell))) {
                    Raster result = ImageCodec.scale(raster, raster.size());
                    fill(result, Rect.at(new Point(x, y), cell), raster.rgb(x - 1, y));
                    return result;
                }
            }
        }
        return raster;
    }

    private static boolean isCursor(Raster raster, Rect area) {
        int rim = raster.rgb(area.x(), area.y());
        int inside = raster.rgb(area.x() + 1, area.y() + 1);
        for (int y = 0; y < area.h(); y++) {
            for (int x = 0; x < area.w(); x++) {
                boolean onRim = x == 0 || y == 0 || x == area.w() - 1 || y == area.h() - 1;
                if (raster.rgb(area.x() + x, area.y() + y) != (onRim ? rim : inside)) {
                    return false;
                }
            }
        }
        return IntStream.range(area.y(), area.y() + area.h())
                .allMatch(y -> raster.rgb(area.x() - 1, y) != rim && raster.rgb(area.x() + area.w(), y) != rim);
    }

    private static void fill(Raster raster, Rect area, int rgb) {
        for (int y = area.y(); y < area.y() + area.h(); y++) {
            for (int x = area.x(); x < area.x() + area.w(); x++) {
                raster.set(x, y, rgb);
            }
        }
    }
}
