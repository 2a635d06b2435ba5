package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.InputRecord;
import dev.deskhand.drivers.windows.bindings.User32.KeybdInput;
import dev.deskhand.drivers.windows.bindings.User32.MouseInput;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.NamedKey;
import java.util.ArrayList;
import java.util.List;

/** Events for one call of {@code SendInput}, which no other input can come between. */
final class SendInputBatch {
    private final List<InputRecord> events = new ArrayList<>();

    SendInputBatch mouse(int flags, int x, int y, int data) {
        events.add(new InputRecord(User32.INPUT_MOUSE, new MouseInput(x, y, data, flags, 0, 0)));
        return this;
    }

    /** To a point of the area that all monitors span. */
    SendInputBatch motion(Point to, Rect all) {
        int flags = User32.MOUSEEVENTF_MOVE | User32.MOUSEEVENTF_ABSOLUTE | User32.MOUSEEVENTF_VIRTUALDESK;
        return mouse(flags, fraction(to.x() - all.x(), all.w()), fraction(to.y() - all.y(), all.h()), 0);
    }

    /** The flag for a release is the one after that for a press. */
    SendInputBatch button(Gesture.Button button, boolean down) {
        boolean swapped = USER32.GetSystemMetrics(User32.SM_SWAPBUTTON) != 0;
        int press = switch (button) {
            case LEFT -> swapped ? User32.MOUSEEVENTF_RIGHTDOWN : User32.MOUSEEVENTF_LEFTDOWN;
            case RIGHT -> swapped ? User32.MOUSEEVENTF_LEFTDOWN : User32.MOUSEEVENTF_RIGHTDOWN;
            case MIDDLE -> User32.MOUSEEVENTF_MIDDLEDOWN;
        };
        return mouse(down ? press : press << 1, 0, 0, 0);
    }

    SendInputBatch wheel(Gesture.Direction direction) {
        return switch (direction) {
            case UP -> mouse(User32.MOUSEEVENTF_WHEEL, 0, 0, User32.WHEEL_DELTA);
            case DOWN -> mouse(User32.MOUSEEVENTF_WHEEL, 0, 0, -User32.WHEEL_DELTA);
            case LEFT -> mouse(User32.MOUSEEVENTF_HWHEEL, 0, 0, -User32.WHEEL_DELTA);
            case RIGHT -> mouse(User32.MOUSEEVENTF_HWHEEL, 0, 0, User32.WHEEL_DELTA);
        };
    }

    SendInputBatch key(VirtualKey key, boolean down) {
        int scanCode = USER32.MapVirtualKeyW(key.code(), User32.MAPVK_VK_TO_VSC);
        return keyboard(key.code(), scanCode, key.extended() ? User32.KEYEVENTF_EXTENDEDKEY : 0, down);
    }

    SendInputBatch keys(List<VirtualKey> keys, boolean down) {
        keys.forEach(key -> key(key, down));
        return this;
    }

    /** Presses the keys in order, and releases them in the reverse. */
    SendInputBatch tap(List<VirtualKey> keys) {
        return keys(keys, true).keys(keys.reversed(), false);
    }

    /** The layout and the locks play no part in characters that are sent this way. */
    SendInputBatch text(String text) {
        text.chars().forEach(unit -> {
            switch (unit) {
                case '\n', '\r' -> tap(List.of(VirtualKey.of(NamedKey.ENTER)));
                case '\t' -> tap(List.of(VirtualKey.of(NamedKey.TAB)));
                default ->
                    keyboard(0, unit, User32.KEYEVENTF_UNICODE, true)
                            .keyboard(0, unit, User32.KEYEVENTF_UNICODE, false);
            }
        });
        return this;
    }

    /** Whether Windows took them all. */
    boolean send() {
        return USER32.SendInput(events.size(), events, NativeLayouts.sizeOf(InputRecord.class)) == events.size();
    }

    /** The middle of a pixel, in 65536ths of the whole. */
    private static int fraction(int offset, int whole) {
        return (int) ((offset * 65536L + 32768) / whole);
    }

    private SendInputBatch keyboard(int code, int scanCode, int flags, boolean down) {
        var event = new KeybdInput((char) code, (char) scanCode, flags | (down ? 0 : User32.KEYEVENTF_KEYUP), 0, 0);
        events.add(new InputRecord(User32.INPUT_KEYBOARD, event));
        return this;
    }
}
