package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.AppKit.APP_KIT;
import static dev.deskhand.drivers.macos.bindings.ApplicationServices.AX;
import static dev.deskhand.drivers.macos.bindings.CoreGraphics.CG;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.macos.AxElement;
import dev.deskhand.drivers.macos.MacSystem;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import dev.deskhand.drivers.macos.bindings.AppKit.NsPasteboard;
import dev.deskhand.drivers.macos.bindings.ApplicationServices.AxUiElement;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreGraphics;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgDisplayMode;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgRect;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The real macOS. */
public final class NativeMacSystem implements MacSystem {
    private static final int MOST_DISPLAYS = 32;
    private static final float PATIENCE_SECONDS = 2;
    private static final String PLAIN_TEXT = "public.utf8-plain-text";

    /** Set on the system-wide element, it holds for every element of this process. */
    private final Lazy<Integer> patience = new Lazy<>(() -> {
        try (var scope = new CfScope()) {
            AxUiElement system = scope.require(AX.AXUIElementCreateSystemWide(), "accessibility");
            return AX.AXUIElementSetMessagingTimeout(system, PATIENCE_SECONDS);
        }
    });

    @Override
    public boolean mayCapture() {
        return CG.CGPreflightScreenCaptureAccess();
    }

    @Override
    public boolean isTrusted() {
        return AX.AXIsProcessTrusted();
    }

    @Override
    public void askToCapture() {
        CG.CGRequestScreenCaptureAccess();
    }

    @Override
    public void askToBeTrusted() {
        try (var scope = new CfScope()) {
            AX.AXIsProcessTrustedWithOptions(scope.dictionary(AX.kAXTrustedCheckOptionPrompt(), true));
        }
    }

    @Override
    public boolean isLocked() {
        try (var scope = new CfScope()) {
            Object session = CfReader.read(scope.own(CG.CGSessionCopyCurrentDictionary()))
                    .orElse("");
            return !(session instanceof Map<?, ?> facts) || isTrue(facts, "CGSSessionScreenIsLocked");
        }
    }

    @Override
    public List<Monitor> monitors() {
        int[] ids = new int[MOST_DISPLAYS];
        var count = NativeRef.to(0);
        CG.CGGetActiveDisplayList(ids.length, ids, count);
        return IntStream.of(ids)
                .limit(count.get())
                .mapToObj(NativeMacSystem::monitor)
                .toList();
    }

    @Override
    public ScreenCapture capture(Monitor monitor, Deadline deadline) {
        return DisplayCapture.capture(monitor, deadline);
    }

    @Override
    public List<ListedWindow> windows(boolean onScreenOnly) {
        int options = CoreGraphics.kCGWindowListExcludeDesktopElements
                | (onScreenOnly ? CoreGraphics.kCGWindowListOptionOnScreenOnly : 0);
        try (var scope = new CfScope()) {
            CfArray all = scope.own(CG.CGWindowListCopyWindowInfo(options, CoreGraphics.kCGNullWindowID));
            var windows = new ArrayList<ListedWindow>();
            for (Map<?, ?> window : CfReader.list(all, Map.class)) {
                if (window.get("kCGWindowBounds") instanceof Map<?, ?> box
                        && !Objects.equals(window.get("kCGWindowAlpha"), 0.0)) {
                    windows.add(new ListedWindow(
                            whole(window, "kCGWindowNumber"),
                            Objects.toString(window.get("kCGWindowName"), ""),
                            Objects.toString(window.get("kCGWindowOwnerName"), ""),
                            whole(window, "kCGWindowOwnerPID"),
                            new Rect(whole(box, "X"), whole(box, "Y"), whole(box, "Width"), whole(box, "Height")),
                            whole(window, "kCGWindowLayer"),
                            isTrue(window, "kCGWindowIsOnscreen")));
                }
            }
            return windows;
        }
    }

    @Override
    public AxElement application(long pid) {
        patience.get();
        AxUiElement element = AX.AXUIElementCreateApplication((int) pid);
        if (element.isNull()) {
            throw new Failure(Code.NO_SUCH_APP, "no program has pid " + pid, "see what is open with computer_windows");
        }
        return new NativeAxElement(element);
    }

    @Override
    public Point pointer() {
        try (var scope = new CfScope()) {
            return CG.CGEventGetLocation(scope.require(CG.CGEventCreate(null), "event"))
                    .rounded();
        }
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
        int hardware = CoreGraphics.kCGEventSourceStateHIDSystemState;
        return CG.CGEventSourceKeyState(hardware, (char) stroke.code())
                && (CG.CGEventSourceFlagsState(hardware) & stroke.flags()) == stroke.flags();
    }

    @Override
    public List<String> pasteboardTypes(Deadline deadline) {
        return MacCallbacks.onMainQueue(deadline, _ -> CfReader.list(APP_KIT.types(pasteboard()), String.class));
    }

    @Override
    public Optional<String> pasteboardText(Deadline deadline) {
        return MacCallbacks.onMainQueue(
                deadline,
                scope -> CfReader.read(APP_KIT.stringForType(pasteboard(), scope.string(PLAIN_TEXT)))
                        .map(Object::toString));
    }

    @Override
    public boolean setPasteboardText(String text, Deadline deadline) {
        return MacCallbacks.onMainQueue(deadline, scope -> {
            APP_KIT.clearContents(pasteboard());
            return APP_KIT.setString(pasteboard(), scope.string(text), scope.string(PLAIN_TEXT));
        });
    }

    /** For the main queue only. */
    private static NsPasteboard pasteboard() {
        return APP_KIT.generalPasteboard(APP_KIT.pasteboardClass());
    }

    private static Monitor monitor(int id) {
        CgRect box = CG.CGDisplayBounds(id);
        Rect bounds = Rect.at(box.origin().rounded(), box.size().rounded());
        try (var scope = new CfScope()) {
            CgDisplayMode mode = scope.own(CG.CGDisplayCopyDisplayMode(id));
            double scale = mode.isNull()
                    ? 1
                    : (double) CG.CGDisplayModeGetPixelWidth(mode) / Math.max(1, CG.CGDisplayModeGetWidth(mode));
            return new Monitor(id, bounds, bounds.size().times(scale), id == CG.CGMainDisplayID());
        }
    }

    private static int whole(Map<?, ?> dictionary, String key) {
        return dictionary.get(key) instanceof Double value ? (int) Math.rint(value) : 0;
    }

    private static boolean isTrue(Map<?, ?> dictionary, String key) {
        return dictionary.get(key) instanceof Boolean flag ? flag : whole(dictionary, key) != 0;
    }
}
