package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.CfScope.GRAPHICS;
import static dev.deskhand.drivers.macos.frameworks.CfScope.SERVICES;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.common.ffi.NativeCalls;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.macos.AxElement;
import dev.deskhand.drivers.macos.MacSystem;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The real macOS. */
public final class NativeMacSystem implements MacSystem {

    private static final int MOST_DISPLAYS = 32;
    private static final int ON_SCREEN_ONLY = 1;
    private static final int EXCLUDE_DESKTOP = 16;
    private static final float PATIENCE_SECONDS = 2;

    /** Set on the system-wide element, it holds for every element of this process. */
    private final Lazy<Boolean> patience = new Lazy<>(() -> {
        try (var values = new CfScope()) {
            long system = values.require(SERVICES.call("AXUIElementCreateSystemWide"), "accessibility");
            return (int) NativeCalls.mixed(SERVICES.address("AXUIElementSetMessagingTimeout"), system, PATIENCE_SECONDS)
                    == 0;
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
        try (var values = new CfScope()) {
            Object prompt = values.read(SERVICES.constant("kAXTrustedCheckOptionPrompt"))
                    .orElseThrow();
            SERVICES.call("AXIsProcessTrustedWithOptions", values.of(Map.of(prompt, true)));
        }
    }

    @Override
    public boolean isLocked() {
        try (var values = new CfScope()) {
            return !(values.read(values.own(GRAPHICS.call("CGSessionCopyCurrentDictionary")))
                                    .orElse("")
                            instanceof Map<?, ?> session)
                    || isTrue(session.get("CGSSessionScreenIsLocked"));
        }
    }

    @Override
    public List<Monitor> monitors() {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block ids = memory.block(4 * MOST_DISPLAYS);
            NativeMemory.Block count = memory.block(4);
            GRAPHICS.call("CGGetActiveDisplayList", MOST_DISPLAYS, ids.address(), count.address());
            return IntStream.range(0, count.integer(0))
                    .mapToObj(at -> monitor(ids.integer(4 * at)))
                    .toList();
        }
    }

    @Override
    public ScreenCapture.Leased capture(Monitor monitor, Deadline deadline) {
        return DisplayCapture.capture(monitor, deadline);
    }

    @Override
    public List<ListedWindow> windows(boolean onScreenOnly) {
        try (var values = new CfScope()) {
            long all = values.own(GRAPHICS.call(
                    "CGWindowListCopyWindowInfo", (onScreenOnly ? ON_SCREEN_ONLY : 0) | EXCLUDE_DESKTOP, 0));
            var windows = new ArrayList<ListedWindow>();
            for (Object item : values.list(all, Object.class)) {
                if (item instanceof Map<?, ?> window
                        && window.get("kCGWindowBounds") instanceof Map<?, ?> box
                        && !Objects.equals(window.get("kCGWindowAlpha"), 0.0)) {
                    windows.add(new ListedWindow(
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
    public AxElement application(long pid) {
        patience.get();
        long element = SERVICES.call("AXUIElementCreateApplication", pid);
        if (element == 0) {
            throw new Failure(Code.NO_SUCH_APP, "no program has pid " + pid, "see what is open with computer_windows");
        }
        return new NativeAxElement(element);
    }

    @Override
    public Point pointer() {
        return QuartzEvents.pointer();
    }

    @Override
    public void post(List<Event> events, Deadline deadline) {
        QuartzEvents.post(events, deadline);
    }

    @Override
    public Map<Integer, KeyStroke> layout(Deadline deadline) {
        return MacKeyboardLayout.read(deadline);
    }

    @Override
    public boolean isDown(KeyStroke stroke) {
        return QuartzEvents.isDown(stroke);
    }

    @Override
    public List<String> pasteboardTypes(Deadline deadline) {
        return GeneralPasteboard.types(deadline);
    }

    @Override
    public Optional<String> pasteboardText(Deadline deadline) {
        return GeneralPasteboard.text(deadline);
    }

    @Override
    public boolean setPasteboardText(String text, Deadline deadline) {
        return GeneralPasteboard.set(text, deadline);
    }

    private static Monitor monitor(int id) {
        long display = Integer.toUnsignedLong(id);
        double[] box = NativeCalls.doubles(GRAPHICS.address("CGDisplayBounds"), 4, display);
        var bounds = new Rect(whole(box[0]), whole(box[1]), whole(box[2]), whole(box[3]));
        try (var values = new CfScope()) {
            long mode = values.own(GRAPHICS.call("CGDisplayCopyDisplayMode", display));
            double scale = mode == 0
                    ? 1
                    : (double) GRAPHICS.call("CGDisplayModeGetPixelWidth", mode)
                            / Math.max(1, GRAPHICS.call("CGDisplayModeGetWidth", mode));
            return new Monitor(id, bounds, bounds.size().times(scale), id == GRAPHICS.integer("CGMainDisplayID"));
        }
    }

    private static int whole(@Nullable Object number) {
        return number instanceof Double value ? (int) Math.rint(value) : 0;
    }

    private static boolean isTrue(@Nullable Object value) {
        return value instanceof Boolean flag ? flag : whole(value) != 0;
    }
}
