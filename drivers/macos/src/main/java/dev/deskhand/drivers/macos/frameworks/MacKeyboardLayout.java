package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.Carbon.CARBON;
import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;

import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import dev.deskhand.drivers.macos.bindings.Carbon;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which key types which character. */
final class MacKeyboardLayout {
    /** The keys before the keypad. */
    private static final int MAIN_KEYS = 51;

    /** Modifiers as {@code UCKeyTranslate} takes them, and as events have them. */
    private record Modifiers(int state, long flags) {}

    /** None, Shift, Option and both. */
    private static final List<Modifiers> LEVELS = List.of(
            new Modifiers(0, 0), new Modifiers(2, 0x2_0000), new Modifiers(8, 0x8_0000), new Modifiers(10, 0xA_0000));

    private MacKeyboardLayout() {}

    static Map<Integer, KeyStroke> read(Deadline deadline) {
        return MacCallbacks.onMainQueue(deadline, scope -> {
            var source = scope.require(CARBON.TISCopyCurrentASCIICapableKeyboardLayoutInputSource(), "keyboard layout");
            CfData data = CARBON.TISGetInputSourceProperty(source, CARBON.kTISPropertyUnicodeKeyLayoutData());
            return data.isNull() ? Map.of() : characters(CF.CFDataGetBytePtr(data));
        });
    }

    private static Map<Integer, KeyStroke> characters(NativePointer layout) {
        int keyboard = Byte.toUnsignedInt(CARBON.LMGetKbdType());
        var strokes = new HashMap<Integer, KeyStroke>();
        for (Modifiers level : LEVELS) {
            for (char code = 0; code < MAIN_KEYS; code++) {
                var length = NativeRef.to(0L);
                char[] units = new char[4];
                int status = CARBON.UCKeyTranslate(
                        layout,
                        code,
                        Carbon.kUCKeyActionDown,
                        level.state,
                        keyboard,
                        Carbon.kUCKeyTranslateNoDeadKeysMask,
                        NativeRef.to(0),
                        units.length,
                        length,
                        units);
                if (status == 0 && length.get() == 1) {
                    strokes.putIfAbsent((int) units[0], new KeyStroke(code, level.flags));
                }
            }
        }
        return strokes;
    }
}
