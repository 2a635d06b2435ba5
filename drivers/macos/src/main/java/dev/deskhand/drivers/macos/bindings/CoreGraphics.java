package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeLibrary.Variable;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfDictionary;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfObject;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Size;
import org.jspecify.annotations.Nullable;

/** Displays, the window server's list, bitmaps and events. */
public interface CoreGraphics {
    CoreGraphics CG = MacFrameworks.named("CoreGraphics").bind(CoreGraphics.class);

    int kCGWindowListOptionOnScreenOnly = 1;
    int kCGWindowListExcludeDesktopElements = 16;
    int kCGNullWindowID = 0;
    int kCGImageAlphaNoneSkipFirst = 6;
    int kCGImageByteOrder32Little = 2 << 12;
    int kCGHIDEventTap = 0;
    int kCGEventSourceStateHIDSystemState = 1;
    int kCGMouseEventClickState = 1;
    int kCGScrollEventUnitLine = 1;

    record CgDisplayMode(long address) implements CfType {}

    record CgColorSpace(long address) implements CfType {}

    record CgContext(long address) implements CfType {}

    record CgImage(long address) implements CfType {}

    record CgEvent(long address) implements CfType {}

    record CgPoint(double x, double y) {
        public CgPoint(Point point) {
            this(point.x(), point.y());
        }

        public Point rounded() {
            return new Point((int) Math.rint(x), (int) Math.rint(y));
        }
    }

    record CgSize(double width, double height) {
        public CgSize(Size size) {
            this(size.width(), size.height());
        }

        public Size rounded() {
            return new Size((int) Math.rint(width), (int) Math.rint(height));
        }
    }

    record CgRect(CgPoint origin, CgSize size) {}

    boolean CGPreflightScreenCaptureAccess();

    boolean CGRequestScreenCaptureAccess();

    CfDictionary CGSessionCopyCurrentDictionary();

    CfArray CGWindowListCopyWindowInfo(int options, int relativeToWindow);

    int CGMainDisplayID();

    int CGGetActiveDisplayList(int capacity, int[] displays, NativeRef<Integer> count);

    CgRect CGDisplayBounds(int display);

    CgDisplayMode CGDisplayCopyDisplayMode(int display);

    long CGDisplayModeGetWidth(CgDisplayMode mode);

    long CGDisplayModeGetPixelWidth(CgDisplayMode mode);

    @Variable
    CfString kCGColorSpaceSRGB();

    CgColorSpace CGColorSpaceCreateWithName(CfString name);

    CgContext CGBitmapContextCreate(
            @Nullable NativePointer data,
            long width,
            long height,
            long bitsPerComponent,
            long bytesPerRow,
            CgColorSpace space,
            int bitmapInfo);

    NativePointer CGBitmapContextGetData(CgContext context);

    void CGContextDrawImage(CgContext context, CgRect rect, CgImage image);

    CgEvent CGEventCreate(@Nullable CfObject source);

    CgEvent CGEventCreateMouseEvent(@Nullable CfObject source, int type, CgPoint position, int button);

    /** The function without the 2 is variadic, which Apple's processors call differently. */
    CgEvent CGEventCreateScrollWheelEvent2(
            @Nullable CfObject source, int units, int wheelCount, int wheel1, int wheel2, int wheel3);

    CgEvent CGEventCreateKeyboardEvent(@Nullable CfObject source, char virtualKey, boolean down);

    CgPoint CGEventGetLocation(CgEvent event);

    void CGEventSetIntegerValueField(CgEvent event, int field, long value);

    void CGEventSetFlags(CgEvent event, long flags);

    void CGEventKeyboardSetUnicodeString(CgEvent event, long count, char[] units);

    void CGEventPost(int tap, CgEvent event);

    boolean CGEventSourceKeyState(int state, char virtualKey);

    long CGEventSourceFlagsState(int state);
}
