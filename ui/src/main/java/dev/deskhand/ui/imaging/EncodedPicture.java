package dev.deskhand.ui.imaging;

import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.geometry.Size;

/** An encoded image. */
public record EncodedPicture(ImageFormat format, Size size, byte[] bytes) {
    /** The most bytes that every known host passes on to its model. */
    public static final int PORTABLE_BYTES = 3_500_000;

    /** The longest edge that every known host passes on without resizing, which would break clicks. */
    public static final int PORTABLE_EDGE = 2000;

    /** The most bytes that a tool returns, whatever was asked for. */
    public static final int MAX_BYTES = 32 << 20;

    public Result.Image toImage() {
        return new Result.Image(format.mime(), bytes);
    }

    /** How the text of a reply announces the picture. */
    public String label() {
        return "[image: " + format.mime() + ", " + bytes.length + " bytes]";
    }
}
