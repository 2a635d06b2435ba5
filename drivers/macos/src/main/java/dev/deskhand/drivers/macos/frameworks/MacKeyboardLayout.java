package dev.deskhand.drivers.macos.frameworks;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which key types which character. */
final class MacKeyboardLayout {
    private static final NativeLibrary CARBON = CfScope.framework("Carbon");

    /** The keys before the keypad. */
    private static final int MAIN_KEYS = 51;

    private static final int NO_DEAD_KEYS = 1;

    /** {@code UCKeyTranslate}'s states for none, Shift, Option and both, with the flags that events have for them. */
    private static final List<List<Integer>> STATES =
            List.of(List.of(0, 0), List.of(2, 0x2_0000), List.of(8, 0x8_0000), List.of(10, 0xA_0000));

    private MacKeyboardLayout() {}

    static Map<Integer, KeyStroke> read(Deadline deadline) {
        return ObjectiveC.onMain(deadline, () -> {
            try (var values = new CfScope()) {
                long source = values.require(
                        CARBON.call("TISCopyCurrentASCIICapableKeyboardLayoutInputSource"), "keyboard layout");
                long data = CARBON.call(
                        "TISGetInputSourceProperty", source, CARBON.constant("kTISPropertyUnicodeKeyLayoutData"));
                return data == 0
                        ? Map.<Integer, KeyStroke>of()
                        : characters(CfScope.FOUNDATION.call("CFDataGetBytePtr", data), values.memory);
            }
        });
    }

    private static Map<Integer, KeyStroke> characters(long layout, NativeMemory memory) {
        int keyboard = CARBON.integer("LMGetKbdType") & 0xFF;
        var strokes = new HashMap<Integer, KeyStroke>();
        for (List<Integer> state : STATES) {
            for (int code = 0; code < MAIN_KEYS; code++) {
                NativeMemory.Block length = memory.block(8);
                NativeMemory.Block units = memory.block(8);
                int status = CARBON.integer(
                        "UCKeyTranslate",
                        layout,
                        code,
                        0,
                        state.getFirst(),
                        keyboard,
                        NO_DEAD_KEYS,
                        memory.block(4).address(),
                        4,
                        length.address(),
                        units.address());
                if (status == 0 && length.pointer(0) == 1) {
                    strokes.putIfAbsent((int) units.bytes().getChar(0), new KeyStroke(code, state.getLast()));
                }
            }
        }
        return strokes;
    }
}
