package dev.deskhand.browser.page;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Compares screenshots, for canvases whose pixels no script can read. */
final class ViewportComparison {
    /** A tab that is not in front may never be drawn. */
    private static final Duration FOR_PICTURE = Duration.ofSeconds(5);

    private final byte[] before;

    private ViewportComparison(byte[] before) {
        this.before = before;
    }

    static Optional<ViewportComparison> begin(PageAccess access) {
        return picture(access).map(ViewportComparison::new);
    }

    /**
     * Empty if it cannot be told.
     *
     * @param box in the CSS pixels of a viewport that is {@code across} wide; missing for the whole viewport
     */
    Optional<Boolean> differs(PageAccess access, JsonNode box) {
        return picture(access)
                .map(now -> !Arrays.equals(before, now)
                        && (box.isMissingNode() || differ(ImageCodec.decode(before), ImageCodec.decode(now), box)));
    }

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
