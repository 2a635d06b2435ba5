package dev.deskhand.drivers.linux.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;

/** Keysyms and keymaps: {@code xkbcommon.h}. */
public interface LibXkbCommon {
    NativeLibrary LIBRARY = new NativeLibrary("libxkbcommon.so.0");
    LibXkbCommon XKB = LIBRARY.bind(LibXkbCommon.class);

    int XKB_KEYSYM_CASE_INSENSITIVE = 1;
    int XKB_KEYMAP_FORMAT_TEXT_V1 = 1;

    record XkbContext(long address) implements NativeHandle {}

    record CompiledKeymap(long address) implements NativeHandle {}

    int xkb_keysym_from_name(String name, int flags);

    int xkb_utf32_to_keysym(int codePoint);

    XkbContext xkb_context_new(int flags);

    void xkb_context_unref(XkbContext context);

    CompiledKeymap xkb_keymap_new_from_string(XkbContext context, String text, int format, int flags);

    void xkb_keymap_unref(CompiledKeymap keymap);

    int xkb_keymap_num_layouts(CompiledKeymap keymap);

    int xkb_keymap_num_levels_for_key(CompiledKeymap keymap, int keycode, int layout);

    int xkb_keymap_key_get_syms_by_level(
            CompiledKeymap keymap, int keycode, int layout, int level, NativeRef<NativePointer> keysyms);
}
