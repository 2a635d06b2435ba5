package dev.deskhand.drivers.linux.wayland.seat;

import static dev.deskhand.drivers.linux.bindings.LibXkbCommon.XKB;

import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.bindings.LibXkbCommon;
import dev.deskhand.drivers.linux.bindings.LibXkbCommon.CompiledKeymap;
import dev.deskhand.drivers.linux.bindings.LibXkbCommon.XkbContext;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user's keyboard can type. A compositor tells only the focused program which of its layouts is active. */
public final class WaylandKeyboardLayouts {
    private static final int HAS_KEYBOARD = 2;
    private static final int XKB_OFFSET = 8;
    private static final int LAST_KEYCODE = 767;
    private static final int MAX_KEYMAP_BYTES = 4 << 20;

    /** Plain, with Shift and with AltGr: the levels that mutter reaches. */
    private static final int LEVELS = 3;

    /** Where a keysym first occurs in a layout, with the key's evdev code. */
    private record Place(int code, int level) {}

    private final WaylandConnection compositor;
    private final WaylandProxy seat;
    private volatile boolean hasKeyboard;
    private volatile List<Map<Integer, Place>> layouts = List.of();
    private @Nullable WaylandProxy keyboard;

    public WaylandKeyboardLayouts(WaylandConnection compositor) {
        this.compositor = compositor;
        seat = compositor.bind("wl_seat", 1, event -> hasKeyboard = (event.number() & HAS_KEYBOARD) != 0);
    }

    /** Catches up with the compositor, and tells whether there is a keyboard. */
    public boolean refresh(Deadline deadline) {
        LibXkbCommon.LIBRARY.address("xkb_context_new");
        compositor.sync(deadline);
        synchronized (this) {
            if (!hasKeyboard) {
                keyboard = null;
                return false;
            } else if (keyboard != null) {
                return true;
            }
            keyboard = seat.create(1, this::onKeyboard, WaylandProxy.Fresh.ID);
        }
        compositor.sync(deadline);
        return true;
    }

    /** Whether it can be typed whichever layout is active. */
    public boolean alwaysHas(int keysym) {
        List<Map<Integer, Place>> all = layouts;
        return !all.isEmpty()
                && all.stream().allMatch(layout -> layout.containsKey(keysym) && layout.get(keysym).level < LEVELS);
    }

    /** The key that bears it in some layout, which is the one that shortcuts go by. */
    public Optional<Integer> keyOf(int keysym) {
        return layouts.stream()
                .flatMap(layout -> Stream.ofNullable(layout.get(keysym)))
                .filter(place -> place.level == 0)
                .map(Place::code)
                .findFirst();
    }

    private void onKeyboard(WaylandEvent event) {
        if (event.opcode() == 0) {
            try (FileDescriptorHandle file = event.descriptor()) {
                // Reading a pipe would stop the thread that reads all events.
                layouts = Files.isRegularFile(file.path()) && Files.size(file.path()) <= MAX_KEYMAP_BYTES
                        ? parse(Files.readString(file.path()))
                        : List.of();
            } catch (IOException _) {
                layouts = List.of();
            }
        }
    }

    private static List<Map<Integer, Place>> parse(String text) {
        XkbContext context = XKB.xkb_context_new(0);
        if (context.isNull()) {
            return List.of();
        }
        CompiledKeymap keymap =
                XKB.xkb_keymap_new_from_string(context, text, LibXkbCommon.XKB_KEYMAP_FORMAT_TEXT_V1, 0);
        try {
            return IntStream.range(0, keymap.isNull() ? 0 : XKB.xkb_keymap_num_layouts(keymap))
                    .mapToObj(layout -> index(keymap, layout))
                    .toList();
        } finally {
            XKB.xkb_keymap_unref(keymap);
            XKB.xkb_context_unref(context);
        }
    }

    private static Map<Integer, Place> index(CompiledKeymap keymap, int layout) {
        var places = new HashMap<Integer, Place>();
        var found = new NativeRef<>(NativePointer.class);
        for (int keycode = XKB_OFFSET; keycode <= LAST_KEYCODE; keycode++) {
            int levels = XKB.xkb_keymap_num_levels_for_key(keymap, keycode, layout);
            for (int level = 0; level < levels; level++) {
                if (XKB.xkb_keymap_key_get_syms_by_level(keymap, keycode, layout, level, found) == 1) {
                    int keysym = NativeMemory.read(found.get(), Integer.class);
                    places.putIfAbsent(keysym, new Place(keycode - XKB_OFFSET, level));
                }
            }
        }
        return places;
    }
}
