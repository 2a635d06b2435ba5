package dev.deskhand.drivers.common;

import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Puts the pictures of monitors together, whose pixels may be of different sizes. */
public final class MultiMonitorCapture {
    /** The pixels of one part of the screen, on loan. */
    private record MonitorImage(Rect area, ScreenCapture picture) {
        double density() {
            return (double) picture.raster().size().width() / area.w();
        }

        /** The pixels that show a part of its area, without a copy. */
        Raster part(Rect part) {
            Raster whole = picture.raster();
            Rect pixels = inPixels(part, area, whole.size());
            int start = pixels.y() * whole.stride() + pixels.x() * 4;
            return new Raster(
                    whole.pixels().slice(start, whole.pixels().limit() - start), pixels.size(), whole.stride());
        }
    }

    private MultiMonitorCapture() {}

    /** The area, as fine as the finest monitor that it touches; black where there is none. */
    public static ScreenCapture capture(
            Rect area, List<Display> displays, Function<Display, ScreenCapture> captureOne) {
        List<Display> touched = displays.stream()
                .filter(display -> display.bounds().intersection(area).isPresent())
                .toList();
        if (touched.size() == 1
                && touched.getFirst().bounds().intersection(area).equals(Optional.of(area))) {
            var only = new MonitorImage(touched.getFirst().bounds(), captureOne.apply(touched.getFirst()));
            return new ScreenCapture(only.part(area), only.picture.release());
        }
        var images = new ArrayList<MonitorImage>();
        try {
            touched.forEach(display -> images.add(new MonitorImage(display.bounds(), captureOne.apply(display))));
            return new ScreenCapture(compose(area, images), () -> {});
        } finally {
            images.forEach(image -> image.picture.close());
        }
    }

    /** The same for one screen, of which only the part that is wanted is captured. */
    public static ScreenCapture ofPart(Rect area, Rect screen, Function<Rect, ScreenCapture> capturePart) {
        Rect part = area.intersection(screen).orElse(null);
        if (area.equals(part)) {
            return capturePart.apply(area);
        }
        List<Display> touched = part == null ? List.of() : List.of(Display.of(0, part, 1, true, ""));
        return capture(area, touched, only -> capturePart.apply(only.bounds()));
    }

    /** The area, with black where the images do not reach. */
    private static Raster compose(Rect area, List<MonitorImage> images) {
        double density =
                images.stream().mapToDouble(MonitorImage::density).max().orElse(1);
        var size = new Size((int) Math.round(area.w() * density), (int) Math.round(area.h() * density));
        DriverFailures.requireCaptureFits(size);
        Raster canvas = Raster.blank(size);
        for (MonitorImage image : images) {
            image.area
                    .intersection(area)
                    .ifPresent(part -> paint(image.part(part), canvas, inPixels(part, area, size)));
        }
        return canvas;
    }

    private static void paint(Raster from, Raster canvas, Rect to) {
        for (int y = 0; y < to.h(); y++) {
            int row = y * from.size().height() / to.h();
            if (from.size().width() == to.w()) {
                int start = (to.y() + y) * canvas.stride() + to.x() * 4;
                canvas.pixels().put(start, from.pixels(), row * from.stride(), to.w() * 4);
            } else {
                for (int x = 0; x < to.w(); x++) {
                    canvas.set(to.x() + x, to.y() + y, from.rgb(x * from.size().width() / to.w(), row));
                }
            }
        }
    }

    /** Where a part of an area lies in a picture of that area; at least one pixel. */
    private static Rect inPixels(Rect part, Rect area, Size picture) {
        double across = (double) picture.width() / area.w();
        double down = (double) picture.height() / area.h();
        int left = Math.clamp(Math.round((part.x() - area.x()) * across), 0, picture.width() - 1);
        int top = Math.clamp(Math.round((part.y() - area.y()) * down), 0, picture.height() - 1);
        int right = Math.clamp(Math.round((part.x() + part.w() - area.x()) * across), left + 1, picture.width());
        int bottom = Math.clamp(Math.round((part.y() + part.h() - area.y()) * down), top + 1, picture.height());
        return new Rect(left, top, right - left, bottom - top);
    }
}
