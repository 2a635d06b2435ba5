package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockLiteral;
import dev.deskhand.drivers.macos.bindings.ObjcMessages.Message;

/** Screenshots. Each completion handler is given an object or else an {@code NSError}. */
public interface ScreenCaptureKit {
    NativeLibrary FRAMEWORK = MacFrameworks.named("ScreenCaptureKit");
    ScreenCaptureKit CAPTURE_KIT = ObjcMessages.bind(FRAMEWORK, ScreenCaptureKit.class);

    /** New in macOS 14. */
    String SCREENSHOT_MANAGER = "OBJC_CLASS_$_SCScreenshotManager";

    long SCStreamErrorUserDeclined = -3801;

    record ObjcClass(long address) implements NativeHandle {}

    record ScShareableContent(long address) implements CfType {}

    record ScDisplay(long address) implements CfType {}

    record ScContentFilter(long address) implements CfType {}

    record ScStreamConfiguration(long address) implements CfType {}

    record NsError(long address) implements CfType {}

    @AddressOf("OBJC_CLASS_$_SCShareableContent")
    ObjcClass shareableContentClass();

    @Message("getShareableContentWithCompletionHandler:")
    void getShareableContent(ObjcClass self, NativeRef<BlockLiteral> handler);

    @Message("displays")
    CfArray displays(ScShareableContent self);

    @Message("displayID")
    int displayId(ScDisplay self);

    @AddressOf("OBJC_CLASS_$_SCContentFilter")
    ObjcClass contentFilterClass();

    @Message("alloc")
    ScContentFilter allocContentFilter(ObjcClass self);

    @Message("initWithDisplay:excludingWindows:")
    ScContentFilter initWithDisplay(ScContentFilter self, ScDisplay display, CfArray excludedWindows);

    @AddressOf("OBJC_CLASS_$_SCStreamConfiguration")
    ObjcClass streamConfigurationClass();

    @Message("new")
    ScStreamConfiguration newStreamConfiguration(ObjcClass self);

    @Message("setWidth:")
    void setWidth(ScStreamConfiguration self, long pixels);

    @Message("setHeight:")
    void setHeight(ScStreamConfiguration self, long pixels);

    @Message("setShowsCursor:")
    void setShowsCursor(ScStreamConfiguration self, boolean shown);

    @AddressOf(SCREENSHOT_MANAGER)
    ObjcClass screenshotManagerClass();

    @Message("captureImageWithFilter:configuration:completionHandler:")
    void captureImage(
            ObjcClass self,
            ScContentFilter filter,
            ScStreamConfiguration configuration,
            NativeRef<BlockLiteral> handler);

    @Message("code")
    long code(NsError self);

    @Message("localizedDescription")
    CfString localizedDescription(NsError self);
}
