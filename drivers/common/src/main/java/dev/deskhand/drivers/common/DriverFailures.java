package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.keys.Key;
import java.util.Locale;

/** The failures that every system words alike. */
public final class DriverFailures {
    /** The most text that goes through a clipboard. */
    public static final int CLIPBOARD_BYTES = 16 << 20;

    private static final long CAPTURE_PIXELS = 1 << 27;

    private DriverFailures() {}

    public static Failure noSuchWindow(long id) {
        return new Failure(Code.NO_SUCH_WINDOW, "there is no window " + id, "list them with computer_windows");
    }

    public static Failure focusRefused(long id) {
        return new Failure(
                Code.FOCUS_REFUSED,
                "window " + id + " did not take the focus",
                "look for a dialog, a menu or a lock screen that holds it");
    }

    /** The user, or the system on their behalf, withholds the desktop. */
    public static Failure denied(String cause, String nextStep) {
        return new Failure(Code.PERMISSION_DENIED, cause, nextStep).with("permission", "desktop");
    }

    public static Failure secretClipboard() {
        return new Failure(
                Code.PERMISSION_DENIED,
                "a password manager marked the clipboard's content as secret",
                "paste it instead of reading it");
    }

    public static void requireClipboardFits(long bytes) {
        if (bytes > CLIPBOARD_BYTES) {
            throw new Failure(Code.TOO_LARGE, "the clipboard's text is over 16 MB", "move it through a file");
        }
    }

    public static void requireCaptureFits(Size size) {
        if ((long) size.width() * size.height() > CAPTURE_PIXELS) {
            throw new Failure(
                    Code.TOO_LARGE, "a capture of " + size + " pixels is too large", "capture a smaller area");
        }
    }

    /** A program that confines the pointer would get the click elsewhere. */
    public static Failure pointerMissed(Point reached, Point wanted) {
        return new Failure(
                Code.NOT_ACTIONABLE,
                "the pointer went to " + reached + " instead of " + wanted + ", so no button was pressed",
                "someone is moving it or a program confines it; try again, or press Escape first");
    }

    public static Failure untypable(int codePoint) {
        return Failure.invalid(
                "no key types " + nameOf(codePoint) + ", so nothing was typed",
                "remove it, and press keys such as Escape or Backspace with computer_key");
    }

    /** Such as {@code U+00E9}. */
    public static String nameOf(int codePoint) {
        return String.format(Locale.ROOT, "U+%04X", codePoint);
    }

    public static Failure noSuchKey(Key key, String where) {
        return new Failure(
                Code.NOT_SUPPORTED, where + " has no " + key + " key, so nothing was pressed", "use another key");
    }

    public static Failure commandOutsideSandbox() {
        return new Failure(
                Code.PERMISSION_DENIED,
                "commands run only in a sandbox",
                "give an installed application's name as app, or start a sandbox with computer_start image \"desktop\"");
    }

    public static Failure sessionEnded() {
        return new Failure(Code.NO_SUCH_SESSION, "this desktop session has ended", "start another with computer_start");
    }
}
