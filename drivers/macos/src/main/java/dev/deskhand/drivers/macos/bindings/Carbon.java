package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeLibrary.Variable;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfData;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;

/** Keyboard layouts: {@code TextInputSources.h} and {@code UnicodeUtilities.h}. For the main queue only. */
public interface Carbon {
    Carbon CARBON = MacFrameworks.named("Carbon").bind(Carbon.class);

    char kUCKeyActionDown = 0;
    int kUCKeyTranslateNoDeadKeysMask = 1;

    record TisInputSource(long address) implements CfType {}

    TisInputSource TISCopyCurrentASCIICapableKeyboardLayoutInputSource();

    @Variable
    CfString kTISPropertyUnicodeKeyLayoutData();

    /** The result's type is that of the one property above. */
    CfData TISGetInputSourceProperty(TisInputSource source, CfString property);

    byte LMGetKbdType();

    int UCKeyTranslate(
            NativePointer layout,
            char virtualKey,
            char action,
            int modifierState,
            int keyboardType,
            int options,
            NativeRef<Integer> deadKeyState,
            long capacity,
            NativeRef<Long> length,
            char[] units);
}
