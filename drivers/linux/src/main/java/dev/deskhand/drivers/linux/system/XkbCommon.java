package dev.deskhand.drivers.linux.system;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.NoSuchElementException;

/** libxkbcommon's tables of keysyms. */
public final class XkbCommon {
    private static final int ANY_CASE = 1;

    private final MemorySegment fromName;
    private final MemorySegment fromCharacter;

    public XkbCommon() {
        try {
            SymbolLookup library = SymbolLookup.libraryLookup("libxkbcommon.so.0", Arena.global());
            fromName = library.findOrThrow("xkb_keysym_from_name");
            fromCharacter = library.findOrThrow("xkb_utf32_to_keysym");
        } catch (IllegalArgumentException | NoSuchElementException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this key or text needs libxkbcommon 1.0 or later, which is missing",
                    "install the package libxkbcommon0 (libxkbcommon on Fedora and Arch)",
                    e);
        }
    }

    /** The keysym of that name, in any case if none has exactly that one; 0 if there is none. */
    public int keysymNamed(String name) {
        try (Arena arena = Arena.ofConfined()) {
            long text = arena.allocateFrom(name).address();
            int exact = (int) LinuxDowncall.call(fromName, text, 0).value();
            return exact != 0
                    ? exact
                    : (int) LinuxDowncall.call(fromName, text, ANY_CASE).value();
        }
    }

    /** The keysym that layouts use for a character; 0 if there is none. */
    public int keysymOf(int codePoint) {
        return (int) LinuxDowncall.call(fromCharacter, codePoint).value();
    }
}
