package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput.Move;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The points of the viewport that pixels of the page's last screenshot show.
 *
 * @param scrolledBack whether the page had scrolled since, and was put back as it was pictured
 */
public record PicturedPoints(List<Move> points, Hit first, Hit last, boolean scrolledBack) {
    /** A pixel of a screenshot. */
    public record Pixel(
            @Arg(min = -100_000, max = 100_000) double x,
            @Arg(min = -100_000, max = 100_000) double y) {
        @Override
        public String toString() {
            return "(" + Math.round(x) + ", " + Math.round(y) + ")";
        }
    }

    /**
     * What lies under a point.
     *
     * @param corner of its padding box, in the viewport
     */
    public record Hit(PageElement element, String description, Move corner, boolean disabled) {}

    /**
     * Lets later pixels be read as those of this picture.
     *
     * @param area of the page; null for the viewport
     */
    static void note(PageAccess access, BrowserTab.@Nullable Area area, Size size) {
        var _ = access.unlessLeaving(limit -> access.document().ask(limit, "notePicture", area, size));
    }

    static void noteShrunk(PageAccess access, Size size) {
        var _ = access.unlessLeaving(limit -> access.document().ask(limit, "noteShrunk", size));
    }

    /** Without a screenshot of this document, the pixels are those that one of the viewport would have. */
    public static PicturedPoints of(PageAccess access, List<Pixel> pixels, boolean scrollsBack) {
        FrameDocument document = access.retrying(access::document);
        JsonNode found =
                document.ask(access.deadline(), "picturedPoints", pixels, EncodedPicture.PORTABLE_EDGE, scrollsBack);
        if (found.has("resized")) {
            throw new Failure(
                    Code.STALE_SCREENSHOT, "the page has changed its size since the last screenshot", "take a new one");
        } else if (found.has("outside")) {
            var pixel = new Pixel(
                    found.at("/outside/x").asDouble(), found.at("/outside/y").asDouble());
            var size = new Size(
                    found.at("/image/width").asInt(), found.at("/image/height").asInt());
            throw Failure.invalid(
                    pixel + " is outside the " + size + " screenshot",
                    "use a point inside the page's last screenshot, or take a new one");
        } else if (found.has("apart")) {
            throw Failure.invalid(
                    "the points cannot be brought into view together", "use a screenshot of the viewport");
        }
        return new PicturedPoints(
                found.path("points").valueStream().map(PicturedPoints::moveTo).toList(),
                hit(access, document, found.at("/ends/0")),
                hit(access, document, found.at("/ends/1")),
                found.path("scrolledBack").asBoolean(false));
    }

    private static Hit hit(PageAccess access, FrameDocument document, JsonNode end) {
        return new Hit(
                new PageElement(document, end.path("id").asInt(), null),
                access.describe(end.path("what")),
                moveTo(end.path("corner")),
                end.path("disabled").asBoolean(false));
    }

    static Move moveTo(JsonNode point) {
        return new Move(point.path("x").asDouble(), point.path("y").asDouble());
    }

    /** A sentence for the reply, after a space; usually empty. */
    public String remark() {
        return scrolledBack ? " The page was first scrolled back to where the screenshot showed it." : "";
    }
}
