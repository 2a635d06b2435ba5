package dev.deskhand.browser.engine;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.ui.geometry.Size;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a tab pretends to its page. Each null is as the browser really has it. */
public record Emulation(
        @Nullable Device device,
        @Nullable String userAgent,
        @Nullable ColorScheme colorScheme,
        boolean reducedMotion,
        @Nullable String locale,
        @Nullable String timezone,
        @Nullable Position position,
        boolean offline) {
    public static final Emulation NONE = new Emulation(null, null, null, false, null, null, null, false);

    /** A kind of device with a touch screen. */
    public enum Device {
        IPHONE(393, 852, 3, "iPhone; CPU iPhone OS 18_5 like Mac OS X"),
        IPHONE_SE(375, 667, 2, "iPhone; CPU iPhone OS 18_5 like Mac OS X"),
        IPAD(820, 1180, 2, "iPad; CPU OS 18_5 like Mac OS X"),
        ANDROID(412, 915, 2.625, "Linux; Android 10; K");

        private final int width;
        private final int height;
        private final double pixelRatio;
        private final String platform;

        Device(int width, int height, double pixelRatio, String platform) {
            this.width = width;
            this.height = height;
            this.pixelRatio = pixelRatio;
            this.platform = platform;
        }

        public Size viewport() {
            return new Size(width, height);
        }

        public double pixelRatio() {
            return pixelRatio;
        }

        public String userAgent() {
            return "Mozilla/5.0 (" + platform + ") AppleWebKit/"
                    + (this == ANDROID
                            ? "537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
                            : "605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1");
        }
    }

    /** The value of {@code prefers-color-scheme}. */
    public enum ColorScheme {
        LIGHT,
        DARK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** In degrees. */
    public record Position(
            @Arg(min = -90, max = 90) double latitude,
            @Arg(min = -180, max = 180) double longitude) {}

    /** Something that a page must be allowed, by its name in the Permissions API. */
    public enum Permission {
        GEOLOCATION,
        NOTIFICATIONS,
        CAMERA,
        MICROPHONE,
        CLIPBOARD_READ,
        CLIPBOARD_WRITE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The user agent that was named, or else the device's. */
    public @Nullable String agent() {
        return userAgent != null || device == null ? userAgent : device.userAgent();
    }

    public boolean differs(Emulation other, Function<Emulation, @Nullable Object> part) {
        return !Objects.equals(part.apply(this), part.apply(other));
    }
}
