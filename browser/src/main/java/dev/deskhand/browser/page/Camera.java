package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.Tab;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Imaging;
import dev.deskhand.ui.imaging.Picture;
import dev.deskhand.ui.imaging.Raster;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes pictures of pages, and makes them small enough for any model. */
public final class Camera {
    /** Decoding takes four bytes a pixel. */
    private static final long MOST_PIXELS = 64_000_000;

    private static final int USUAL_QUALITY = 80;

    private final Lazy<Imaging> imaging = new Lazy<>(Imaging::new);

    /** A picture of an element, the whole page, or else the viewport, at the size that the browser drew it. */
    public Picture take(
            Visit visit, @Nullable Target element, boolean whole, ImageFormat format, @Nullable Integer quality) {
        Tab.Area area = areaOf(visit, element, whole);
        if (area != null && area.width() * area.height() > MOST_PIXELS) {
            throw tooLarge(Math.round(area.width()) + "x" + Math.round(area.height()) + " pixels is over 64 million");
        }
        Integer jpegQuality = format == ImageFormat.JPEG ? Objects.requireNonNullElse(quality, USUAL_QUALITY) : null;
        byte[] bytes = visit.tab().capture(area, jpegQuality, visit.deadline());
        if (bytes.length > Picture.MAX_BYTES) {
            throw tooLarge(bytes.length + " bytes is over 32 MiB");
        }
        return new Picture(format, sizeOf(bytes, format), bytes);
    }

    /** The picture itself if every host would pass it on, or else a smaller one. */
    public Picture portable(Picture taken) {
        Size size = taken.size().fitting(Picture.PORTABLE_EDGE);
        if (size.equals(taken.size()) && taken.bytes().length <= Picture.PORTABLE_BYTES) {
            return taken;
        }
        Raster pixels = Imaging.decode(taken.bytes());
        Picture smaller = imaging.get().encode(pixels, size, taken.format(), USUAL_QUALITY);
        for (; smaller.bytes().length > Picture.PORTABLE_BYTES; size = size.times(0.8)) {
            smaller = imaging.get().encode(pixels, size, ImageFormat.JPEG, USUAL_QUALITY);
        }
        return smaller;
    }

    Result addView(Visit visit, Result result) {
        Picture view = portable(take(visit, null, false, ImageFormat.PNG, null));
        return result.plusLine(view.label()).with(view.toImage());
    }

    /** The viewport as a JPEG, for someone who watches. It waits for no call. */
    public Picture glimpse(Tab tab, Deadline deadline) {
        byte[] bytes = tab.capture(null, USUAL_QUALITY, deadline);
        return new Picture(ImageFormat.JPEG, sizeOf(bytes, ImageFormat.JPEG), bytes);
    }

    private static Tab.@Nullable Area areaOf(Visit visit, @Nullable Target element, boolean whole) {
        Tab.Area box = element == null ? null : new Pointer(visit).reveal(element);
        JsonNode about = visit.persist(() -> visit.document().ask(visit.deadline(), "about"));
        if (box != null) {
            JsonNode view = about.path("view");
            return new Tab.Area(
                    Math.max(0, Math.round(box.x() + view.path("x").asDouble())),
                    Math.max(0, Math.round(box.y() + view.path("y").asDouble())),
                    Math.ceil(box.width()),
                    Math.ceil(box.height()));
        }
        JsonNode all = about.path("whole");
        return whole
                ? new Tab.Area(
                        0, 0, all.path("width").asDouble(), all.path("height").asDouble())
                : null;
    }

    /** Reads the header only: PNG has the size at a fixed place, and JPEG in its frame segment. */
    private static Size sizeOf(byte[] bytes, ImageFormat format) {
        var header = ByteBuffer.wrap(bytes);
        if (bytes.length < 24) {
            throw tooLarge("the browser could not draw that much");
        } else if (format == ImageFormat.PNG) {
            return new Size(header.getInt(16), header.getInt(20));
        }
        int at = 2;
        while (header.getChar(at) < 0xFFC0 || header.getChar(at) > 0xFFC2) {
            at += 2 + header.getChar(at + 2);
        }
        return new Size(header.getChar(at + 7), header.getChar(at + 5));
    }

    private static Failure tooLarge(String how) {
        return new Failure(
                Code.TOO_LARGE, "the capture is too large: " + how, "capture the viewport or one element, or use jpeg");
    }
}
