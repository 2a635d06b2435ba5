package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.CfScope.GRAPHICS;
import static dev.deskhand.drivers.macos.frameworks.ObjectiveC.send;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.common.ffi.NativeCalls;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.macos.MacSystem;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;

/** Captures through ScreenCaptureKit, since macOS 15 has withdrawn the capture functions of Core Graphics. */
final class DisplayCapture {
    private static final NativeLibrary KIT = CfScope.framework("ScreenCaptureKit");

    /** No alpha, first in a little-endian word: blue, green, red, unused. */
    private static final int OUR_ORDER = 6 | (2 << 12);

    private static final int USER_DECLINED = -3801;

    private DisplayCapture() {}

    static ScreenCapture.Leased capture(MacSystem.Monitor monitor, Deadline deadline) {
        long manager = ObjectiveC.type(KIT, "SCScreenshotManager");
        if (manager == 0) {
            throw new Failure(
                    Code.NOT_SUPPORTED, "capture needs macOS 14 or later", "use computer_observe and computer_act");
        }
        // The kit ends a process that has not yet met the window server, which this call does.
        GRAPHICS.call("CGMainDisplayID");
        try (var values = new CfScope()) {
            long content = granted(
                    values,
                    ObjectiveC.await(
                            ObjectiveC.type(KIT, "SCShareableContent"),
                            "getShareableContentWithCompletionHandler:",
                            deadline));
            long display = values.items(send(content, "displays")).stream()
                    .filter(candidate -> (int) send(candidate, "displayID") == monitor.id())
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Code.DISPLAY_LOST, "macOS does not offer that display for capture", "wake and unlock it"));
            long filter = values.require(
                    send(
                            send(ObjectiveC.type(KIT, "SCContentFilter"), "alloc"),
                            "initWithDisplay:excludingWindows:",
                            display,
                            values.of(List.of())),
                    "filter");
            long settings = values.require(send(ObjectiveC.type(KIT, "SCStreamConfiguration"), "new"), "configuration");
            send(settings, "setWidth:", monitor.pixels().width());
            send(settings, "setHeight:", monitor.pixels().height());
            send(settings, "setShowsCursor:", 0);
            long image = granted(
                    values,
                    ObjectiveC.await(
                            manager,
                            "captureImageWithFilter:configuration:completionHandler:",
                            deadline,
                            filter,
                            settings));
            return draw(values, image, monitor.pixels());
        }
    }

    /** Drawing it converts it from the display's colours and layout into ours. */
    private static ScreenCapture.Leased draw(CfScope values, long image, Size size) {
        int stride = 4 * size.width();
        long colours = values.require(
                GRAPHICS.call("CGColorSpaceCreateWithName", GRAPHICS.constant("kCGColorSpaceSRGB")), "colour space");
        long canvas = values.require(
                GRAPHICS.call("CGBitmapContextCreate", 0, size.width(), size.height(), 8, stride, colours, OUR_ORDER),
                "bitmap");
        NativeCalls.mixed(
                GRAPHICS.address("CGContextDrawImage"),
                canvas,
                new double[] {0, 0, size.width(), size.height()},
                image);
        var raster = new Raster(
                NativeMemory.at(GRAPHICS.call("CGBitmapContextGetData", canvas), stride * size.height()), size, stride);
        CfScope.FOUNDATION.call("CFRetain", canvas);
        return new ScreenCapture.Leased(raster, () -> CfScope.FOUNDATION.call("CFRelease", canvas));
    }

    private static long granted(CfScope values, ObjectiveC.Completion answer) {
        if (answer.code() == USER_DECLINED) {
            throw new Failure(
                            Code.PERMISSION_DENIED,
                            "macOS refused the capture",
                            "ask the user to answer its prompt, or to allow Screen Recording again in System Settings")
                    .with("permission", "screen_capture");
        } else if (answer.object() == 0) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "macOS could not capture the screen (" + answer.code() + ", " + answer.words() + ")",
                    "wake and unlock the display, and try again");
        }
        return values.own(answer.object());
    }
}
