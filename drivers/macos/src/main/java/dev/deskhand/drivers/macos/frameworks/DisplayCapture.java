package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;
import static dev.deskhand.drivers.macos.bindings.CoreGraphics.CG;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.macos.MacSystem;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfObject;
import dev.deskhand.drivers.macos.bindings.CoreGraphics;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgImage;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgPoint;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgRect;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgSize;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockLiteral;
import dev.deskhand.drivers.macos.bindings.ScreenCaptureKit;
import dev.deskhand.drivers.macos.bindings.ScreenCaptureKit.ScDisplay;
import dev.deskhand.drivers.macos.bindings.ScreenCaptureKit.ScShareableContent;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Captures through ScreenCaptureKit, since macOS 15 has withdrawn the capture functions of Core Graphics. */
final class DisplayCapture {
    /** Blue, green, red, unused. */
    private static final int OUR_ORDER =
            CoreGraphics.kCGImageAlphaNoneSkipFirst | CoreGraphics.kCGImageByteOrder32Little;

    private DisplayCapture() {}

    static ScreenCapture capture(MacSystem.Monitor monitor, Deadline deadline) {
        if (!ScreenCaptureKit.FRAMEWORK.has(ScreenCaptureKit.SCREENSHOT_MANAGER)) {
            throw new Failure(
                    Code.NOT_SUPPORTED, "capture needs macOS 14 or later", "use computer_observe and computer_act");
        }
        // The kit ends a process that has not yet met the window server, which this call does.
        CG.CGMainDisplayID();
        ScreenCaptureKit kit = ScreenCaptureKit.CAPTURE_KIT;
        try (var scope = new CfScope()) {
            CfObject content =
                    granted(scope, deadline, handler -> kit.getShareableContent(kit.shareableContentClass(), handler));
            ScDisplay display = CfReader.items(kit.displays(new ScShareableContent(content.address()))).stream()
                    .map(item -> new ScDisplay(item.address()))
                    .filter(candidate -> kit.displayId(candidate) == monitor.id())
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Code.DISPLAY_LOST, "macOS does not offer that display for capture", "wake and unlock it"));
            var blank = kit.allocContentFilter(kit.contentFilterClass());
            var filter = scope.require(kit.initWithDisplay(blank, display, scope.array(List.of())), "filter");
            var settings = scope.require(kit.newStreamConfiguration(kit.streamConfigurationClass()), "configuration");
            kit.setWidth(settings, monitor.pixels().width());
            kit.setHeight(settings, monitor.pixels().height());
            kit.setShowsCursor(settings, false);
            CfObject image = granted(
                    scope,
                    deadline,
                    handler -> kit.captureImage(kit.screenshotManagerClass(), filter, settings, handler));
            return draw(scope, new CgImage(image.address()), monitor.pixels());
        }
    }

    /** Drawing it converts it from the display's colours and layout into ours. */
    private static ScreenCapture draw(CfScope scope, CgImage image, Size size) {
        int stride = 4 * size.width();
        var colours = scope.require(CG.CGColorSpaceCreateWithName(CG.kCGColorSpaceSRGB()), "colour space");
        var canvas = scope.require(
                CG.CGBitmapContextCreate(null, size.width(), size.height(), 8, stride, colours, OUR_ORDER), "bitmap");
        CG.CGContextDrawImage(canvas, new CgRect(new CgPoint(0, 0), new CgSize(size)), image);
        ByteBuffer pixels = NativeMemory.bytes(CG.CGBitmapContextGetData(canvas), stride * size.height());
        CF.CFRetain(canvas);
        return new ScreenCapture(new Raster(pixels, size, stride), () -> CF.CFRelease(canvas));
    }

    private static CfObject granted(CfScope scope, Deadline deadline, Consumer<NativeRef<BlockLiteral>> message) {
        MacCallbacks.Completion answer = MacCallbacks.await(deadline, message);
        if (answer.code() == ScreenCaptureKit.SCStreamErrorUserDeclined) {
            throw new Failure(
                            Code.PERMISSION_DENIED,
                            "macOS refused the capture",
                            "ask the user to answer its prompt, or to allow Screen Recording again in System Settings")
                    .with("permission", "screen_capture");
        } else if (answer.object().isNull()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "macOS could not capture the screen (" + answer.code() + ", " + answer.words() + ")",
                    "wake and unlock the display, and try again");
        }
        return scope.own(answer.object());
    }
}
