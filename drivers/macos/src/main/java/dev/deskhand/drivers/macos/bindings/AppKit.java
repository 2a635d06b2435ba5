package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;
import dev.deskhand.drivers.macos.bindings.ObjcMessages.Message;

/** The pasteboard ({@code NSPasteboard.h}). An {@code NSString} is a {@code CFString}, and so on. */
public interface AppKit {
    AppKit APP_KIT = ObjcMessages.bind(MacFrameworks.named("AppKit"), AppKit.class);

    record NsPasteboardClass(long address) implements NativeHandle {}

    record NsPasteboard(long address) implements CfType {}

    @AddressOf("OBJC_CLASS_$_NSPasteboard")
    NsPasteboardClass pasteboardClass();

    @Message("generalPasteboard")
    NsPasteboard generalPasteboard(NsPasteboardClass self);

    @Message("types")
    CfArray types(NsPasteboard self);

    @Message("stringForType:")
    CfString stringForType(NsPasteboard self, CfString type);

    @Message("clearContents")
    long clearContents(NsPasteboard self);

    @Message("setString:forType:")
    boolean setString(NsPasteboard self, CfString text, CfString type);
}
