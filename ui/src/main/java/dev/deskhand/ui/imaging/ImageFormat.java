package dev.deskhand.ui.imaging;

import java.util.List;
import java.util.Locale;

/** The encodings that every model host accepts. */
public enum ImageFormat {
    PNG("image/png", List.of(".png")),
    JPEG("image/jpeg", List.of(".jpg", ".jpeg"));

    private final String mime;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> endings;

    ImageFormat(String mime, List<String> endings) {
        this.mime = mime;
        this.endings = endings;
    }

    /** The format that a file name's ending stands for, and PNG for any other ending. */
    public static ImageFormat ofFile(String name) {
        return JPEG.endings.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith) ? JPEG : PNG;
    }

    public String mime() {
        return mime;
    }

    /** The endings of its file names, the usual one first. */
    public List<String> endings() {
        return endings;
    }
}
