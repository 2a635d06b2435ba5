package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Capture;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Imaging;
import dev.deskhand.ui.imaging.Picture;
import dev.deskhand.ui.imaging.Raster;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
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

    /**
     * A finished picture.
     *
     * @param blank whether every pixel has the same colour
     */
    public record Print(Picture picture, boolean blank) {}

    private final Imaging imaging;

    public Camera(Imaging imaging) {
        this.imaging = imaging;
    }

    public Shot take(Session session, Subject subject, Film film, Deadline deadline) {
        if (session.desktop().screen() instanceof Studio studio) {
            Optional<Shot> atOnce = Framing.ofMonitor(subject, session, studio.remembered())
                    .flatMap(framing -> studio.print(
                                    framing.area(), film, framing.layout().displays(), deadline)
                            .map(print -> new Shot(framing, print.picture(), print.blank())));
            if (atOnce.isPresent()) {
                return atOnce.get();
            }
            return steadily(
                    session,
                    subject,
                    deadline,
                    (framing, held) -> studio.print(
                                    framing.area(), film, framing.layout().displays(), deadline)
                            .filter(_ -> framing.layout().window() == null || held.getAsBoolean())
                            .map(print -> new Shot(framing, print.picture(), print.blank())));
        }
        return take(session, subject, deadline, (framing, raster) -> develop(framing, raster, film));
    }

    /** Captures, and lends the pixels to the darkroom once the geometry is confirmed. */
    public <T> T take(Session session, Subject subject, Deadline deadline, BiFunction<Framing, Raster, T> darkroom) {
        return steadily(session, subject, deadline, (framing, held) -> {
            try (Capture capture = session.desktop().screen().capture(framing.area(), deadline)) {
                return held.getAsBoolean() ? Optional.of(darkroom.apply(framing, pixelsOf(capture))) : Optional.empty();
            }
        });
    }

    /** A picture of an area, whose geometry is the asker's concern. */
    public Print print(Screen screen, Rect area, Film film, Deadline deadline) {
        try (Capture capture = screen.capture(area, deadline)) {
            return print(pixelsOf(capture), film);
        }
    }

    /** Scales and encodes the pixels of a framed area. */
    public Shot develop(Framing framing, Raster raster, Film film) {
        Print print = print(raster, film);
        return new Shot(framing, print.picture(), print.blank());
    }

    /** Each attempt is given a framing, and a test of whether that still holds; it gives up if not. */
    private static <T> T steadily(
            Session session,
            Subject subject,
            Deadline deadline,
            BiFunction<Framing, BooleanSupplier, Optional<T>> attempt) {
        for (int tries = 0; tries < ATTEMPTS; tries++) {
            Framing framing = Framing.of(subject, session, deadline);
            Optional<T> taken = attempt.apply(
                    framing, () -> Framing.of(subject, session, deadline).equals(framing));
            if (taken.isPresent()) {
                return taken.get();
            }
        }
        throw new Failure(
                Code.STALE_SCREENSHOT,
                "the window or the monitors kept moving during the capture",
                "try again once they rest");
    }

    private static Raster pixelsOf(Capture capture) {
        return switch (capture) {
            case Capture.Leased leased -> leased.raster();
            case Capture.Encoded encoded -> Imaging.decode(encoded.bytes());
        };
    }

    private Print print(Raster raster, Film film) {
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
        return new Print(picture, raster.isUniform());
    }
}
