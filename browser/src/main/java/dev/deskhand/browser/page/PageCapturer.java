package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Raster;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes pictures of pages, and makes them small enough for any model. */
public final class PageCapturer {
    /** Decoding takes four bytes a pixel. */
    private static final long MOST_PIXELS = 64_000_000;

    private static final int USUAL_QUALITY = 80;

    private static final Lazy<ImageCodec> CODEC = new Lazy<>(ImageCodec::new);

    private PageCapturer() {}

    /** A picture of an element, the whole page, or else the viewport, at the size that the browser drew it. */
    public static EncodedPicture take(
            PageAccess access,
            @Nullable PageTarget element,
            boolean whole,
            ImageFormat format,
            @Nullable Integer quality) {
        BrowserTab.Area area = areaOf(access, element, whole);
        if (area != null && area.width() * area.height() > MOST_PIXELS) {
            throw tooLarge(Math.round(area.width()) + "x" + Math.round(area.height()) + " pixels is over 64 million");
        }
        Integer jpegQuality = format == ImageFormat.JPEG ? Objects.requireNonNullElse(quality, USUAL_QUALITY) : null;
        byte[] bytes = access.tab().capture(area, jpegQuality, access.deadline());
        if (bytes.length > EncodedPicture.MAX_BYTES) {
            throw tooLarge(bytes.length + " bytes is over 32 MiB");
        }
        PicturedPoints.note(access, area, sizeOf(bytes, format));
        return new EncodedPicture(format, sizeOf(bytes, format), bytes);
    }

    /** What a picture of the element, or else of the whole page, lacks. */
    public static List<Omission> outOfPicture(PageAccess access, @Nullable PageTarget element) {
        PageElement root = element == null ? null : new TargetFinder(access).use(element, found -> found);
        FrameDocument document = root == null ? access.document() : root.document();
        JsonNode answer = document.ask(access.deadline(), "outOfPicture", root == null ? null : root.id());
        var read = new DocumentRead(access, document, root == null ? null : root.frame(), null, new HashSet<>());
        Stream<JsonNode> scrolling = answer.path("frames")
                .valueStream()
                .filter(frame -> read.inside(read.element(frame.path("id")), PageCapturer::scrolls)
                        .orElse(false))
                .map(frame -> frame.path("tag"));
        return PartialContent.ofPicture(
                answer,
                Stream.concat(answer.path("panes").valueStream(), scrolling).toList(),
                access.mask());
    }

    private static boolean scrolls(DocumentRead frame) {
        JsonNode about = frame.document().ask(frame.access().deadline(), "about");
        return Stream.of("width", "height")
                .anyMatch(side -> about.path("whole").path(side).asDouble()
                        > about.path("view").path(side).asDouble() + 1);
    }

    /** The picture itself if every host would pass it on, or else a smaller one. */
    public static EncodedPicture portable(PageAccess access, EncodedPicture taken) {
        Size size = taken.size().fitting(EncodedPicture.PORTABLE_EDGE);
        if (size.equals(taken.size()) && taken.bytes().length <= EncodedPicture.PORTABLE_BYTES) {
            return taken;
        }
        Raster pixels = ImageCodec.decode(taken.bytes());
        EncodedPicture smaller = CODEC.get().encode(pixels, size, taken.format(), USUAL_QUALITY);
        for (; smaller.bytes().length > EncodedPicture.PORTABLE_BYTES; size = size.times(0.8)) {
            smaller = CODEC.get().encode(pixels, size, ImageFormat.JPEG, USUAL_QUALITY);
        }
        PicturedPoints.noteShrunk(access, smaller.size());
        return smaller;
    }

    static Result viewport(PageAccess access) {
        EncodedPicture view = portable(access, take(access, null, false, ImageFormat.PNG, null));
        return Result.of(view.label()).with(view.toImage());
    }

    /** The viewport as a JPEG, for someone who watches. It waits for no call. */
    public static EncodedPicture preview(BrowserTab tab, Deadline deadline) {
        byte[] bytes = tab.capture(null, USUAL_QUALITY, deadline);
        return new EncodedPicture(ImageFormat.JPEG, sizeOf(bytes, ImageFormat.JPEG), bytes);
    }

    private static BrowserTab.@Nullable Area areaOf(PageAccess access, @Nullable PageTarget element, boolean whole) {
        BrowserTab.Area box = element == null ? null : new PagePointer(access).reveal(element);
        JsonNode about = access.retrying(() -> access.document().ask(access.deadline(), "about"));
        if (box != null) {
            JsonNode view = about.path("view");
            return new BrowserTab.Area(
                    Math.max(0, Math.round(box.x() + view.path("x").asDouble())),
                    Math.max(0, Math.round(box.y() + view.path("y").asDouble())),
                    Math.ceil(box.width()),
                    Math.ceil(box.height()));
        }
        JsonNode all = about.path("whole");
        return whole
                ? new BrowserTab.Area(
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
