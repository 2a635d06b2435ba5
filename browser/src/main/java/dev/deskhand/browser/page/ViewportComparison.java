package dev.deskhand.browser.page;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Compares screenshots, for canvases whose pixels no script can read. */
final class ViewportComparison {
    /** A tab that is not in front may never be drawn. */
    private static final Duration FOR_PICTURE = Duration.ofSeconds(5);

    /** For a page that showed no such canvas before the action. */
    static final ViewportComparison NONE = new ViewportComparison(Optional.empty());

    /** @param unknown whether there was a canvas of which nothing can be said */
    record Verdict(List<JsonNode> changed, boolean unknown) {}

    private final Optional<byte[]> before;

    private ViewportComparison(Optional<byte[]> before) {
        this.before = before;
    }

    static ViewportComparison begin(PageAccess access) {
        return new ViewportComparison(picture(access));
    }

    /** Compares the canvases that the watches could not read. One that has moved has no box. */
    Verdict compare(PageAccess access, Map<DocumentWatch, JsonNode> seen) {
        if (seen.values().stream().allMatch(effects -> effects.path("unread").isEmpty())) {
            return new Verdict(List.of(), false);
        }
        Optional<byte[]> after = before.flatMap(_ -> picture(access));
        if (before.isEmpty() || after.isEmpty()) {
            return new Verdict(List.of(), true);
        } else if (Arrays.equals(before.get(), after.get())) {
            return new Verdict(List.of(), false);
        }
        Raster one = ImageCodec.decode(before.get());
        Raster other = ImageCodec.decode(after.get());
        var changed = new ArrayList<JsonNode>();
        boolean unknown = false;
        for (var effects : seen.entrySet()) {
            for (JsonNode canvas : effects.getValue().path("unread")) {
                JsonNode box = canvas.path("box");
                unknown |= box.isNull();
                // The box of a canvas in a frame is none of this viewport, so any difference counts.
                if (!box.isNull() && (effects.getKey().framed() || differ(one, other, box))) {
                    changed.add(canvas);
                }
            }
        }
        return new Verdict(changed, unknown);
    }

    /** The box is in the CSS pixels of a viewport that is {@code across} wide. */
    private static boolean differ(Raster one, Raster other, JsonNode box) {
        if (!one.size().equals(other.size())) {
            return true;
        }
        double scale = one.size().width() / box.path("across").asDouble();
        double x = box.path("x").asDouble();
        double y = box.path("y").asDouble();
        int right = (int) Math.min(one.size().width(), (x + box.path("width").asDouble()) * scale);
        int bottom = (int) Math.min(one.size().height(), (y + box.path("height").asDouble()) * scale);
        for (int row = (int) Math.max(0, y * scale); row < bottom; row++) {
            for (int column = (int) Math.max(0, x * scale); column < right; column++) {
                if (one.rgb(column, row) != other.rgb(column, row)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Optional<byte[]> picture(PageAccess access) {
        try {
            return Optional.of(
                    access.tab().capture(null, null, access.deadline().within(FOR_PICTURE)));
        } catch (Failure _) {
            access.deadline().check("taking a picture of the page");
            return Optional.empty();
        }
    }
}
