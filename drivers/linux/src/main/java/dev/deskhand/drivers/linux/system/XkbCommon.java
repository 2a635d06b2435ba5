package dev.deskhand.drivers.linux.system;

import static dev.deskhand.drivers.linux.bindings.LibXkbCommon.XKB;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.linux.bindings.LibXkbCommon;

/** libxkbcommon's tables of keysyms. */
public final class XkbCommon {
    public XkbCommon() {
        if (!LibXkbCommon.LIBRARY.has("xkb_utf32_to_keysym")) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this key or text needs libxkbcommon 1.0 or later, which is missing",
                    "install the package libxkbcommon0 (libxkbcommon on Fedora and Arch)");
        }
    }

    /** The keysym of that name, in any case if none has exactly that one; 0 if there is none. */
    public int keysymNamed(String name) {
        int exact = XKB.xkb_keysym_from_name(name, 0);
        return exact != 0 ? exact : XKB.xkb_keysym_from_name(name, LibXkbCommon.XKB_KEYSYM_CASE_INSENSITIVE);
    }

    /** The keysym that layouts use for a character; 0 if there is none. */
    public int keysymOf(int codePoint) {
        return XKB.xkb_utf32_to_keysym(codePoint);
    }
}
