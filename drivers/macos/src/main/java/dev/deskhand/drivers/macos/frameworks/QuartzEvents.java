package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.CoreGraphics.CG;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.drivers.macos.bindings.CoreGraphics;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgEvent;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgPoint;
import dev.deskhand.ui.geometry.Point;
import java.util.List;

/** Makes and posts the events of the pointer and the keys. */
final class QuartzEvents {
    private QuartzEvents() {}

    static void post(List<Event> events, Deadline deadline) {
        MacCallbacks.onMainQueue(deadline, scope -> {
            // All are made before the first is posted, so that a failure leaves no key down.
            List<CgEvent> made =
                    events.stream().map(event -> make(event, scope)).toList();
            made.forEach(event -> CG.CGEventPost(CoreGraphics.kCGHIDEventTap, event));
            return true;
        });
    }

    private static CgEvent make(Event event, CfScope scope) {
        CgEvent made;
        switch (event) {
            case Event.Mouse(int type, Point at, int button, int click, long flags) -> {
                made = scope.require(CG.CGEventCreateMouseEvent(null, type, new CgPoint(at), button), "event");
                CG.CGEventSetIntegerValueField(made, CoreGraphics.kCGMouseEventClickState, click);
                CG.CGEventSetFlags(made, flags);
            }
            case Event.Wheel(int vertical, int horizontal, long flags) -> {
                int lines = CoreGraphics.kCGScrollEventUnitLine;
                made = scope.require(
                        CG.CGEventCreateScrollWheelEvent2(null, lines, 2, vertical, horizontal, 0), "event");
                CG.CGEventSetFlags(made, flags);
            }
            case Event.Key(int code, boolean down, long flags, String text) -> {
                made = scope.require(CG.CGEventCreateKeyboardEvent(null, (char) code, down), "event");
                CG.CGEventSetFlags(made, flags);
                if (!text.isEmpty()) {
                    CG.CGEventKeyboardSetUnicodeString(made, text.length(), text.toCharArray());
                }
            }
        }
        return made;
    }
}
