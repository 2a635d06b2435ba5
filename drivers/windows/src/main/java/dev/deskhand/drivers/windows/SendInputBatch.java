package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.USER;

import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.ui.keys.NamedKey;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Events for one call of {@code SendInput}, which no other input can come between. */
final class SendInputBatch {
    private static final int INPUT_BYTES = 40;
    private static final int KEYBOARD = 1;
    private static final int EXTENDED = 1;
    private static final int KEY_UP = 2;
    private static final int UNICODE = 4;

    private final ByteArrayOutputStream events = new ByteArrayOutputStream();

    SendInputBatch mouse(int flags, int x, int y, int data) {
        return add(blank().putInt(8, x).putInt(12, y).putInt(16, data).putInt(20, flags));
    }

    SendInputBatch key(VirtualKey key, boolean down) {
        int scanCode = USER.integer("MapVirtualKeyW", key.code(), 0);
        return keyboard(key.code(), scanCode, (key.extended() ? EXTENDED : 0) | (down ? 0 : KEY_UP));
    }

    /** Presses the keys in order, and releases them in the reverse. */
    SendInputBatch tap(List<VirtualKey> keys) {
        keys.forEach(key -> key(key, true));
        keys.reversed().forEach(key -> key(key, false));
        return this;
    }

    /** The layout and the locks play no part in characters that are sent this way. */
    SendInputBatch text(String text) {
        text.chars().forEach(unit -> {
            switch (unit) {
                case '\n', '\r' -> tap(List.of(VirtualKey.of(NamedKey.ENTER)));
                case '\t' -> tap(List.of(VirtualKey.of(NamedKey.TAB)));
                default -> keyboard(0, unit, UNICODE).keyboard(0, unit, UNICODE | KEY_UP);
            }
        });
        return this;
    }

    /** Whether Windows took them all. */
    boolean send() {
        int count = events.size() / INPUT_BYTES;
        try (var memory = new NativeMemory()) {
            return USER.integer("SendInput", count, memory.copyOf(events.toByteArray()), INPUT_BYTES) == count;
        }
    }

    private SendInputBatch keyboard(int code, int scanCode, int flags) {
        return add(blank().putInt(0, KEYBOARD)
                .putChar(8, (char) code)
                .putChar(10, (char) scanCode)
                .putInt(12, flags));
    }

    private SendInputBatch add(ByteBuffer event) {
        byte[] bytes = new byte[INPUT_BYTES];
        event.get(0, bytes);
        events.writeBytes(bytes);
        return this;
    }

    private static ByteBuffer blank() {
        return ByteBuffer.allocate(INPUT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
}
