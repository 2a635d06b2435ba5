package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes screenshots whose geometry is known to have held from before the capture until after it. */
public record ScreenCapturer(ImageCodec imaging) {
    private static final int ATTEMPTS = 3;

    /** The longest edge that zooming makes, in pixels. */
    private static final int LARGEST_ZOOMED = 4096;

    /**
     * How a screenshot is encoded.
     *
     * @param format with none, PNG, or JPEG where PNG would be more than hosts pass on
     * @param longEdge 0 leaves it unscaled
     */
    public record EncodeOptions(@Nullable ImageFormat format, int longEdge, int quality) implements EncodingChoice {
        public static EncodingChoice of(ComputerSettings settings) {
            return EncodingChoice.forModel(
                    new EncodeOptions(null, settings.maxScreenshotDimension(), settings.screenshotQuality()));
        }

        @Override
        public EncodeOptions forSize(Size size) {
            return this;
        }

        public Size sizeOf(Raster raster) {
            return longEdge == 0 ? raster.size() : raster.size().fitting(longEdge);
        }
    }

    /**
     * A finished picture.
     *
     * @param blank whether every pixel has the same colour
     */
    public record EncodedImage(EncodedPicture picture, boolean blank) {
        DesktopScreenshot of(CaptureArea captured) {
            return new DesktopScreenshot(captured, picture, blank);
        }
    }

    public DesktopScreenshot take(
            DesktopSession session, CaptureTarget target, EncodingChoice options, Deadline deadline) {
        if (!(session.desktop().screen() instanceof RemoteScreen remote)) {
            return take(session, target, deadline, (captured, raster) -> finish(captured, raster, options));
        }
        Function<CaptureArea, Optional<DesktopScreenshot>> fetch = captured -> remote.encode(
                        captured.area(),
                        options.forSize(captured.area().size()),
                        captured.layout().displays(),
                        deadline)
                .map(image -> image.of(captured));
        BiFunction<CaptureArea, BooleanSupplier, Optional<DesktopScreenshot>> attempt = (captured, held) ->
                fetch.apply(captured).filter(_ -> captured.layout().window() == null || held.getAsBoolean());
        // A whole monitor is first tried where it last was, which saves a request.
        List<Display> known = remote.remembered();
        boolean monitor = target instanceof CaptureTarget.Main || target instanceof CaptureTarget.Monitor;
        Optional<CaptureArea> guess = monitor && !known.isEmpty()
                ? Failure.tolerating(() -> CaptureArea.among(known, target, session, deadline))
                : Optional.empty();
        return guess.flatMap(fetch).orElseGet(() -> steadily(session, target, deadline, attempt));
    }

    /** The same with more pixels than the screen has, as far as the options' long edge allows. */
    public DesktopScreenshot enlarged(
            DesktopSession session, CaptureTarget target, double zoom, EncodingChoice choice, Deadline deadline) {
        return take(session, target, deadline, (captured, raster) -> {
            EncodeOptions options = choice.forSize(raster.size());
            Size size = new Size((int) Math.round(raster.size().width() * zoom), (int)
                            Math.round(raster.size().height() * zoom))
                    .fitting(options.longEdge == 0 ? LARGEST_ZOOMED : Math.min(options.longEdge, LARGEST_ZOOMED));
            return finish(
                    captured, size.width() > raster.size().width() ? ImageCodec.scale(raster, size) : raster, options);
        });
    }

    /** Captures, and lends the pixels to {@code finisher} once the geometry is confirmed. */
    public <T> T take(
            DesktopSession session,
            CaptureTarget target,
            Deadline deadline,
            BiFunction<CaptureArea, Raster, T> finisher) {
        return steadily(session, target, deadline, (captured, held) -> {
            try (ScreenCapture capture = session.desktop().screen().capture(captured.area(), deadline)) {
                return held.getAsBoolean() ? Optional.of(finisher.apply(captured, capture.raster())) : Optional.empty();
            }
        });
    }

    /** A picture of an area, whose geometry is the asker's concern. */
    public EncodedImage encode(Screen screen, Rect area, EncodeOptions options, Deadline deadline) {
        try (ScreenCapture capture = screen.capture(area, deadline)) {
            return encode(capture.raster(), options);
        }
    }

    /** Scales and encodes the pixels of an area. */
    public DesktopScreenshot finish(CaptureArea captured, Raster raster, EncodingChoice options) {
        return encode(raster, options.forSize(raster.size())).of(captured);
    }

    /** Each attempt is given an area, and a test of whether that still holds; it gives up if not. */
    private static <T> T steadily(
            DesktopSession session,
            CaptureTarget target,
            Deadline deadline,
            BiFunction<CaptureArea, BooleanSupplier, Optional<T>> attempt) {
        for (int tries = 0; tries < ATTEMPTS; tries++) {
            CaptureArea captured = CaptureArea.of(target, session, deadline);
            Optional<T> taken = attempt.apply(
                    captured, () -> CaptureArea.of(target, session, deadline).equals(captured));
            if (taken.isPresent()) {
                return taken.get();
            }
        }
        throw new Failure(
                Code.STALE_SCREENSHOT,
                "the window or the monitors kept moving during the capture",
                "try again once they rest");
    }

    private EncodedImage encode(Raster raster, EncodeOptions options) {
        Size size = options.sizeOf(raster);
        EncodedPicture picture = imaging.encode(
                raster, size, options.format() == null ? ImageFormat.PNG : options.format(), options.quality());
        boolean portableSize = Math.max(size.width(), size.height()) <= EncodedPicture.PORTABLE_EDGE;
        if (options.format() == null
                && options.longEdge() != 0
                && portableSize
                && picture.bytes().length > EncodedPicture.PORTABLE_BYTES) {
            picture = imaging.encode(raster, size, ImageFormat.JPEG, options.quality());
        }
        if (picture.bytes().length > EncodedPicture.MAX_BYTES) {
            throw new Failure(
                    Code.TOO_LARGE,
                    "the " + size + " image is over 32 MiB",
                    "use format jpeg or a lower max_dimension");
        }
        return new EncodedImage(picture, raster.isUniform());
    }
}
