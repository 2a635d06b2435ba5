package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Capture;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Imaging;
import dev.deskhand.ui.imaging.Picture;
import dev.deskhand.ui.imaging.Raster;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Takes screenshots whose geometry is known to have held from before the capture until after it. */
public final class Camera {
    private static final int ATTEMPTS = 3;

    /**
     * How a screenshot is encoded.
     *
     * @param format with none, PNG, or JPEG where PNG would be more than hosts pass on
     * @param longEdge 0 leaves it unscaled
     */
    public record Film(@Nullable ImageFormat format, int longEdge, int quality) {
        public static Film of(ComputerSettings settings) {
            return new Film(null, settings.maxScreenshotDimension(), settings.screenshotQuality());
        }
    }

    private final Imaging imaging;

    public Camera(Imaging imaging) {
        this.imaging = imaging;
    }

    public Shot take(Session session, Subject subject, Film film, Deadline deadline) {
        return take(session, subject, deadline, (framing, raster) -> develop(framing, raster, film));
    }

    /** Captures, and lends the pixels to the darkroom once the geometry is confirmed. */
    public <T> T take(Session session, Subject subject, Deadline deadline, BiFunction<Framing, Raster, T> darkroom) {
        Framing before = Framing.of(subject, session, deadline);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try (Capture capture = session.desktop().screen().capture(before.area(), deadline)) {
                Framing after = Framing.of(subject, session, deadline);
                if (after.equals(before)) {
                    return darkroom.apply(
                            after,
                            switch (capture) {
                                case Capture.Leased leased -> leased.raster();
                                case Capture.Encoded encoded -> Imaging.decode(encoded.bytes());
                            });
                }
                before = after;
            }
        }
        throw new Failure(
                Code.STALE_SCREENSHOT,
                "the window or the monitors kept moving during the capture",
                "try again once they rest");
    }

    /** Scales and encodes the pixels of a framed area. */
    public Shot develop(Framing framing, Raster raster, Film film) {
        Size size = film.longEdge() == 0 ? raster.size() : raster.size().fitting(film.longEdge());
        Picture picture =
                imaging.encode(raster, size, film.format() == null ? ImageFormat.PNG : film.format(), film.quality());
        boolean portableSize = Math.max(size.width(), size.height()) <= Picture.PORTABLE_EDGE;
        if (film.format() == null
                && film.longEdge() != 0
                && portableSize
                && picture.bytes().length > Picture.PORTABLE_BYTES) {
            picture = imaging.encode(raster, size, ImageFormat.JPEG, film.quality());
        }
        if (picture.bytes().length > Picture.MAX_BYTES) {
            throw new Failure(
                    Code.TOO_LARGE,
                    "the " + size + " image is over 32 MiB",
                    "use format jpeg or a lower max_dimension");
        }
        return new Shot(framing, picture, raster.isUniform());
    }
}
