package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.ObjectiveC.send;
import static dev.deskhand.drivers.macos.frameworks.Values.SERVICES;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Capture;
import dev.deskhand.drivers.foreign.Calls;
import dev.deskhand.drivers.foreign.Library;
import dev.deskhand.drivers.foreign.Memory;
import dev.deskhand.drivers.macos.Accessible;
import dev.deskhand.drivers.macos.Mac;
import dev.deskhand.drivers.wayland.wire.Event;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The real macOS. */
public final class Frameworks implements Mac {
    static final Library GRAPHICS = Values.framework("CoreGraphics");

    private static final Library CARBON = Values.framework("Carbon");
    private static final Library APPKIT = Values.framework("AppKit");
    private static final String PLAIN_TEXT = "public.utf8-plain-text";
    private static final int MOST_DISPLAYS = 32;
    private static final int ON_SCREEN_ONLY = 1;
    private static final int EXCLUDE_DESKTOP = 16;
    private static final int HID_TAP = 0;
    private static final int HID_STATE = 1;
    private static final int CLICK_STATE = 1;
    private static final int LINES = 1;
    private static final float PATIENCE_SECONDS = 2;

    /** The keys before the keypad. */
    private static final int MAIN_KEYS = 51;

    private static final int NO_DEAD_KEYS = 1;

    /** {@code UCKeyTranslate}'s states for none, Shift, Option and both, with the flags that events have for them. */
    private static final List<List<Integer>> STATES =
            List.of(List.of(0, 0), List.of(2, 0x2_0000), List.of(8, 0x8_0000), List.of(10, 0xA_0000));

    /** Set on the system-wide element, it holds for every element of this process. */
    private final Lazy<Boolean> patience = new Lazy<>(() -> {
        try (var values = new Values()) {
            long system = values.require(SERVICES.call("AXUIElementCreateSystemWide"), "accessibility");
            return (int) Calls.mixed(SERVICES.address("AXUIElementSetMessagingTimeout"), system, PATIENCE_SECONDS) == 0;
        }
    });

    @Override
    public boolean mayCapture() {
        return GRAPHICS.holds("CGPreflightScreenCaptureAccess");
    }

    @Override
    public boolean isTrusted() {
        return SERVICES.holds("AXIsProcessTrusted");
    }

    @Override
    public void askToCapture() {
        GRAPHICS.call("CGRequestScreenCaptureAccess");
    }

    @Override
    public void askToBeTrusted() {
        try (var values = new Values()) {
            SERVICES.call("AXIsProcessTrustedWithOptions", values.of(Map.of("AXTrustedCheckOptionPrompt", true)));
        }
    }

    @Override
    public boolean isLocked() {
        try (var values = new Values()) {
            return !(values.read(values.own(GRAPHICS.call("CGSessionCopyCurrentDictionary")))
                                    .orElse("")
                            instanceof Map<?, ?> session)
                    || isTrue(session.get("CGSSessionScreenIsLocked"));
        }
    }

    @Override
    public List<Monitor> monitors() {
        try (var memory = new Memory()) {
            Memory.Block ids = memory.block(4 * MOST_DISPLAYS);
            Memory.Block count = memory.block(4);
            GRAPHICS.call("CGGetActiveDisplayList", MOST_DISPLAYS, ids.address(), count.address());
            return IntStream.range(0, count.integer(0))
                    .mapToObj(at -> monitor(ids.integer(4 * at)))
                    .toList();
        }
    }

    @Override
    public Capture.Leased capture(Monitor monitor, Deadline deadline) {
        return CaptureKit.capture(monitor, deadline);
    }

    @Override
    public List<Listed> windows(boolean onScreenOnly) {
        try (var values = new Values()) {
            long all = values.own(GRAPHICS.call(
                    "CGWindowListCopyWindowInfo", (onScreenOnly ? ON_SCREEN_ONLY : 0) | EXCLUDE_DESKTOP, 0));
            var windows = new ArrayList<Listed>();
            for (Object item : values.list(all, Object.class)) {
                if (item instanceof Map<?, ?> window
                        && window.get("kCGWindowBounds") instanceof Map<?, ?> box
                        && !Objects.equals(window.get("kCGWindowAlpha"), 0.0)) {
                    windows.add(new Listed(
                            whole(window.get("kCGWindowNumber")),
                            Objects.toString(window.get("kCGWindowName"), ""),
                            Objects.toString(window.get("kCGWindowOwnerName"), ""),
                            whole(window.get("kCGWindowOwnerPID")),
                            new Rect(
                                    whole(box.get("X")),
                                    whole(box.get("Y")),
                                    whole(box.get("Width")),
                                    whole(box.get("Height"))),
                            whole(window.get("kCGWindowLayer")),
                            isTrue(window.get("kCGWindowIsOnscreen"))));
                }
            }
            return windows;
        }
    }

    @Override
    public Accessible application(long pid) {
        patience.get();
        long element = SERVICES.call("AXUIElementCreateApplication", pid);
        if (element == 0) {
            throw new Failure(Code.NO_SUCH_APP, "no program has pid " + pid, "see what is open with computer_windows");
        }
        return new UiElement(element);
    }

    @Override
    public Point pointer() {
        try (var values = new Values()) {
            double[] at = Calls.doubles(
                    GRAPHICS.address("CGEventGetLocation"),
                    2,
                    values.require(GRAPHICS.call("CGEventCreate", 0), "event"));
            return new Point(whole(at[0]), whole(at[1]));
        }
    }

    @Override
    public void post(List<Event> events, Deadline deadline) {
        ObjectiveC.onMain(deadline, () -> {
            try (var values = new Values()) {
                // All are made before the first is posted, so that a failure leaves no key down.
                events.stream()
                        .map(event -> make(event, values))
                        .toList()
                        .forEach(event -> GRAPHICS.call("CGEventPost", HID_TAP, event));
                return true;
            }
        });
    }

    @Override
    public Map<Integer, Stroke> layout(Deadline deadline) {
        return ObjectiveC.onMain(deadline, () -> {
            try (var values = new Values()) {
                long source = values.require(
                        CARBON.call("TISCopyCurrentASCIICapableKeyboardLayoutInputSource"), "keyboard layout");
                long data = CARBON.call(
                        "TISGetInputSourceProperty", source, CARBON.constant("kTISPropertyUnicodeKeyLayoutData"));
                return data == 0
                        ? Map.<Integer, Stroke>of()
                        : characters(Values.FOUNDATION.call("CFDataGetBytePtr", data), values.memory);
            }
        });
    }

    @Override
    public boolean isDown(Stroke stroke) {
        return GRAPHICS.holds("CGEventSourceKeyState", HID_STATE, stroke.code())
                && (GRAPHICS.call("CGEventSourceFlagsState", HID_STATE) & stroke.flags()) == stroke.flags();
    }

    @Override
    public List<String> pasteboardTypes(Deadline deadline) {
        return onPasteboard(deadline, (board, values) -> values.list(send(board, "types"), String.class));
    }

    @Override
    public Optional<String> pasteboardText(Deadline deadline) {
        return onPasteboard(
                deadline,
                (board, values) -> values.read(send(board, "stringForType:", values.of(PLAIN_TEXT)))
                        .map(Object::toString));
    }

    @Override
    public boolean setPasteboardText(String text, Deadline deadline) {
        return onPasteboard(deadline, (board, values) -> {
            send(board, "clearContents");
            return (byte) send(board, "setString:forType:", values.of(text), values.of(PLAIN_TEXT)) != 0;
        });
    }

    private static <T> T onPasteboard(Deadline deadline, BiFunction<Long, Values, T> work) {
        return ObjectiveC.onMain(deadline, () -> {
            try (var values = new Values()) {
                return work.apply(send(ObjectiveC.type(APPKIT, "NSPasteboard"), "generalPasteboard"), values);
            }
        });
    }

    private static Monitor monitor(int id) {
        long display = Integer.toUnsignedLong(id);
        double[] box = Calls.doubles(GRAPHICS.address("CGDisplayBounds"), 4, display);
        var bounds = new Rect(whole(box[0]), whole(box[1]), whole(box[2]), whole(box[3]));
        try (var values = new Values()) {
            long mode = values.own(GRAPHICS.call("CGDisplayCopyDisplayMode", display));
            double scale = mode == 0
                    ? 1
                    : (double) GRAPHICS.call("CGDisplayModeGetPixelWidth", mode)
                            / Math.max(1, GRAPHICS.call("CGDisplayModeGetWidth", mode));
            return new Monitor(id, bounds, bounds.size().times(scale), id == GRAPHICS.integer("CGMainDisplayID"));
        }
    }

    private static long make(Event event, Values values) {
        long made;
        switch (event) {
            case Event.Mouse(int type, Point at, int button, int click, long flags) -> {
                made = values.require(
                        Calls.mixed(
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

    private static Map<Integer, Stroke> characters(long layout, Memory memory) {
        int keyboard = CARBON.integer("LMGetKbdType") & 0xFF;
        var strokes = new HashMap<Integer, Stroke>();
        for (List<Integer> state : STATES) {
            for (int code = 0; code < MAIN_KEYS; code++) {
                Memory.Block length = memory.block(8);
                Memory.Block units = memory.block(8);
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
                    strokes.putIfAbsent((int) units.bytes().getChar(0), new Stroke(code, state.getLast()));
                }
            }
        }
        return strokes;
    }

    private static int whole(@Nullable Object number) {
        return number instanceof Double value ? (int) Math.rint(value) : 0;
    }

    private static boolean isTrue(@Nullable Object value) {
        return value instanceof Boolean flag ? flag : whole(value) != 0;
    }
}
