package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.drivers.common.X11Codes;
import dev.deskhand.drivers.linux.bindings.LibXkbCommon;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;

/** X's names for what a key means. */
public final class Keysyms {
    public static final int RETURN = X11Codes.keysym(NamedKey.ENTER);
    public static final int TAB = X11Codes.keysym(NamedKey.TAB);
    public static final int SHIFT = X11Codes.keysym(NamedKey.SHIFT);
    public static final int NUM_LOCK = X11Codes.keysym(NamedKey.NUM_LOCK);
    public static final int LEVEL_THREE = 0xFE03;

    private static final int UNICODE = 0x0100_0000;

    private static final Lazy<Boolean> HAS_TABLES = new Lazy<>(() -> LibXkbCommon.LIBRARY.has("xkb_utf32_to_keysym"));

    private Keysyms() {}

    /** The keysym that every toolkit reads as this character. */
    public static int direct(int codePoint) {
        return switch (codePoint) {
            case '\n', '\r' -> RETURN;
            case '\t' -> TAB;
            default -> codePoint < 0x100 ? codePoint : UNICODE | codePoint;
        };
    }

    /** The keysym that layouts use for this character, which for many alphabets is older than Unicode. */
    public static int customary(int codePoint) {
        return codePoint < 0x100 ? direct(codePoint) : tables().xkb_utf32_to_keysym(codePoint);
    }

    /** The keysym for any key of a chord. */
    public static int of(Key key) {
        return switch (key) {
            case NamedKey named -> X11Codes.keysym(named);
            case Key.Symbol(int codePoint) -> direct(codePoint);
            case Key.Other other -> named(other);
        };
    }

    /** The same, but a character has the keysym that layouts use for it. */
    public static int customary(Key key) {
        return key instanceof Key.Symbol(int codePoint) ? customary(codePoint) : of(key);
    }

    /** In any case, if none has exactly that name. */
    private static int named(Key.Other key) {
        if (key.name().matches("\\w{1,64}")) {
            for (int flags : new int[] {0, LibXkbCommon.XKB_KEYSYM_CASE_INSENSITIVE}) {
                int keysym = tables().xkb_keysym_from_name(key.name(), flags);
                if (keysym != 0) {
                    return keysym;
                }
            }
        }
        throw key.unknown();
    }

    private static LibXkbCommon tables() {
        if (!HAS_TABLES.get()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this key or text needs libxkbcommon 1.0 or later, which is missing",
                    "install the package libxkbcommon0 (libxkbcommon on Fedora and Arch)");
        }
        return LibXkbCommon.XKB;
    }

    /** Whether pressing it changes the keyboard's state, so that a borrowed key could not stand in for it. */
    public static boolean changesState(int keysym) {
        return (keysym >= SHIFT && keysym <= 0xFFEE) || (keysym >= 0xFE01 && keysym <= 0xFE13) || keysym == NUM_LOCK;
    }
}
