package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.CfScope.GRAPHICS;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.ffi.NativeCalls;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import dev.deskhand.ui.geometry.Point;
import java.util.List;

/** The pointer and the keys. */
final class QuartzEvents {
    private static final int HID_TAP = 0;
    private static final int HID_STATE = 1;
    private static final int CLICK_STATE = 1;
    private static final int LINES = 1;

    private QuartzEvents() {}

    static Point pointer() {
        try (var values = new CfScope()) {
            double[] at = NativeCalls.doubles(
                    GRAPHICS.address("CGEventGetLocation"),
                    2,
                    values.require(GRAPHICS.call("CGEventCreate", 0), "event"));
            return new Point((int) Math.rint(at[0]), (int) Math.rint(at[1]));
        }
    }

    static void post(List<Event> events, Deadline deadline) {
        ObjectiveC.onMain(deadline, () -> {
            try (var values = new CfScope()) {
                // All are made before the first is posted, so that a failure leaves no key down.
                events.stream()
                        .map(event -> make(event, values))
                        .toList()
                        .forEach(event -> GRAPHICS.call("CGEventPost", HID_TAP, event));
                return true;
            }
        });
    }

    static boolean isDown(KeyStroke stroke) {
        return GRAPHICS.holds("CGEventSourceKeyState", HID_STATE, stroke.code())
                && (GRAPHICS.call("CGEventSourceFlagsState", HID_STATE) & stroke.flags()) == stroke.flags();
    }

    private static long make(Event event, CfScope values) {
        long made;
        switch (event) {
            case Event.Mouse(int type, Point at, int button, int click, long flags) -> {
                made = values.require(
                        NativeCalls.mixed(
                                GRAPHICS.address("CGEventCreateMouseEvent"),
                                0,
                                type,
                                new double[] {at.x(), at.y()},
                                button),
                        "event");
                GRAPHICS.call("CGEventSetIntegerValueField", made, CLICK_STATE, click);
                GRAPHICS.call("CGEventSetFlags", made, flags);
            }
            case Event.Wheel(int vertical, int horizontal, long flags) -> {
                // The function without the 2 is variadic, which Apple's processors call differently.
                made = values.require(
                        GRAPHICS.call("CGEventCreateScrollWheelEvent2", 0, LINES, 2, vertical, horizontal, 0), "event");
                GRAPHICS.call("CGEventSetFlags", made, flags);
            }
            case Event.Key(int code, boolean down, long flags, String text) -> {
                made = values.require(GRAPHICS.call("CGEventCreateKeyboardEvent", 0, code, down ? 1 : 0), "event");
                GRAPHICS.call("CGEventSetFlags", made, flags);
                if (!text.isEmpty()) {
                    GRAPHICS.call("CGEventKeyboardSetUnicodeString", made, text.length(), values.memory.wide(text));
                }
            }
        }
        return made;
    }
}
