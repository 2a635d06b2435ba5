package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeLibrary.Variable;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfDictionary;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;

/** The Accessibility API: {@code AXUIElement.h} and {@code AXValue.h}. An element's functions return an {@code AXError}, or 0. */
public interface ApplicationServices {
    ApplicationServices AX = MacFrameworks.named("ApplicationServices").bind(ApplicationServices.class);

    int kAXErrorIllegalArgument = -25201;
    int kAXErrorCannotComplete = -25204;
    int kAXErrorAttributeUnsupported = -25205;
    int kAXErrorActionUnsupported = -25206;
    int kAXErrorNotImplemented = -25208;
    int kAXValueTypeCGPoint = 1;
    int kAXValueTypeCGSize = 2;

    record AxUiElement(long address) implements CfType {}

    record AxValue(long address) implements CfType {}

    boolean AXIsProcessTrusted();

    @Variable
    CfString kAXTrustedCheckOptionPrompt();

    boolean AXIsProcessTrustedWithOptions(CfDictionary options);

    long AXUIElementGetTypeID();

    AxUiElement AXUIElementCreateSystemWide();

    AxUiElement AXUIElementCreateApplication(int pid);

    int AXUIElementSetMessagingTimeout(AxUiElement element, float seconds);

    int AXUIElementCopyMultipleAttributeValues(
            AxUiElement element, CfArray attributes, int options, NativeRef<CfArray> values);

    int AXUIElementCopyAttributeValues(
            AxUiElement element, CfString attribute, long index, long most, NativeRef<CfArray> values);

    int AXUIElementCopyActionNames(AxUiElement element, NativeRef<CfArray> names);

    int AXUIElementIsAttributeSettable(AxUiElement element, CfString attribute, NativeRef<Boolean> settable);

    int AXUIElementSetAttributeValue(AxUiElement element, CfString attribute, CfType value);

    int AXUIElementPerformAction(AxUiElement element, CfString action);

    /** In no header, and the only link between an element and the window server's list. */
    int _AXUIElementGetWindow(AxUiElement element, NativeRef<Integer> window);

    long AXValueGetTypeID();

    AxValue AXValueCreate(int type, NativeRef<? extends Record> value);

    int AXValueGetType(AxValue value);

    boolean AXValueGetValue(AxValue value, int type, NativeRef<? extends Record> content);
}
