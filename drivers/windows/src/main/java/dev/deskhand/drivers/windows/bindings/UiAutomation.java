package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeBinding;
import dev.deskhand.core.ffi.NativeFunction;
import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Ole32.ComInterface;
import dev.deskhand.drivers.windows.bindings.Ole32.Guid;
import dev.deskhand.drivers.windows.bindings.OleAut32.Bstr;
import dev.deskhand.drivers.windows.bindings.OleAut32.Variant;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;

/**
 * The methods of UI Automation's COM interfaces: {@code uiautomationclient.h}. As in C, each takes its object first. An
 * {@code int} result is an {@code HRESULT}, but for that of {@code Release}.
 */
public interface UiAutomation {
    UiAutomation UIA = NativeBinding.of(UiAutomation.class, UiAutomation::link);

    Guid CLSID_CUIAutomation8 = Guid.of("e22ad333-b25f-460c-83d0-0581107395c9");
    Guid IID_IUIAutomation2 = Guid.of("34723aff-0c9d-49d0-9896-7ab52df8cd8a");
    int UIA_E_ELEMENTNOTENABLED = 0x80040200;
    int UIA_E_NOTSUPPORTED = 0x80040204;
    int UIA_E_TIMEOUT = 0x80131505;
    int UIA_ValueValuePropertyId = 30045;
    int UIA_RangeValueValuePropertyId = 30047;

    /** A method's place in its interface's table, in which {@code IUnknown} has the first three. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Slot {
        int value();
    }

    /** The numbers under which an element is asked for a control pattern. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface ControlPattern {
        int id();

        String iid();
    }

    record Automation2(long address) implements ComInterface {}

    record AutomationElement(long address) implements ComInterface {}

    record TreeWalker(long address) implements ComInterface {}

    record CacheRequest(long address) implements ComInterface {}

    record TextRange(long address) implements ComInterface {}

    record TextRangeArray(long address) implements ComInterface {}

    @ControlPattern(id = 10000, iid = "fb377fbe-8ea6-46d5-9c73-6499642d3059")
    record InvokePattern(long address) implements ComInterface {}

    @ControlPattern(id = 10002, iid = "a94cd8b1-0844-4cd6-9d2d-640537ab39e9")
    record ValuePattern(long address) implements ComInterface {}

    @ControlPattern(id = 10003, iid = "59213f4f-7346-49e5-b120-80555987a148")
    record RangeValuePattern(long address) implements ComInterface {}

    @ControlPattern(id = 10005, iid = "619be086-1f4e-4ee4-bafa-210128738730")
    record ExpandCollapsePattern(long address) implements ComInterface {}

    @ControlPattern(id = 10010, iid = "a8efa66a-0fda-421a-9194-38021f3578ea")
    record SelectionItemPattern(long address) implements ComInterface {}

    @ControlPattern(id = 10014, iid = "32eba289-3583-42c9-9c59-3b6d9a1e9b6a")
    record TextPattern(long address) implements ComInterface {}

    @ControlPattern(id = 10015, iid = "94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70")
    record TogglePattern(long address) implements ComInterface {}

    @ControlPattern(id = 10017, iid = "b488300f-d015-4f19-9c29-bb595e3645ef")
    record ScrollItemPattern(long address) implements ComInterface {}

    @Slot(2)
    int Release(NativePointer self);

    @Slot(10)
    int ElementFromHandleBuildCache(
            Automation2 self, Hwnd window, CacheRequest cache, NativeRef<AutomationElement> element);

    @Slot(14)
    int get_ControlViewWalker(Automation2 self, NativeRef<TreeWalker> walker);

    @Slot(20)
    int CreateCacheRequest(Automation2 self, NativeRef<CacheRequest> cache);

    @Slot(59)
    int put_AutoSetFocus(Automation2 self, boolean autoSetFocus);

    @Slot(63)
    int put_TransactionTimeout(Automation2 self, int millis);

    @Slot(3)
    int AddProperty(CacheRequest self, int property);

    @Slot(10)
    int GetFirstChildElementBuildCache(
            TreeWalker self, AutomationElement element, CacheRequest cache, NativeRef<AutomationElement> first);

    @Slot(12)
    int GetNextSiblingElementBuildCache(
            TreeWalker self, AutomationElement element, CacheRequest cache, NativeRef<AutomationElement> next);

    @Slot(3)
    int SetFocus(AutomationElement self);

    @Slot(9)
    int BuildUpdatedCache(AutomationElement self, CacheRequest cache, NativeRef<AutomationElement> updated);

    @Slot(10)
    int GetCurrentPropertyValue(AutomationElement self, int property, NativeRef<Variant> value);

    @Slot(12)
    int GetCachedPropertyValue(AutomationElement self, int property, NativeRef<Variant> value);

    @Slot(14)
    int GetCurrentPatternAs(
            AutomationElement self, int pattern, NativeRef<Guid> iid, NativeRef<? extends ComInterface> object);

    @Slot(3)
    int Invoke(InvokePattern self);

    @Slot(3)
    int SetValue(ValuePattern self, Bstr value);

    @Slot(3)
    int SetValue(RangeValuePattern self, double value);

    @Slot(3)
    int Expand(ExpandCollapsePattern self);

    @Slot(4)
    int Collapse(ExpandCollapsePattern self);

    @Slot(3)
    int Select(SelectionItemPattern self);

    @Slot(3)
    int Toggle(TogglePattern self);

    @Slot(3)
    int ScrollIntoView(ScrollItemPattern self);

    @Slot(5)
    int GetSelection(TextPattern self, NativeRef<TextRangeArray> ranges);

    @Slot(4)
    int GetElement(TextRangeArray self, int index, NativeRef<TextRange> range);

    @Slot(7)
    int get_DocumentRange(TextPattern self, NativeRef<TextRange> range);

    @Slot(12)
    int GetText(TextRange self, int maxLength, NativeRef<Bstr> text);

    private static NativeBinding.Invoker link(Method method) {
        var function = new NativeFunction(method.getReturnType(), List.of(method.getParameterTypes()));
        long offset = (long) method.getAnnotation(Slot.class).value() * Long.BYTES;
        return arguments -> {
            var table = NativeMemory.read((NativeHandle) Objects.requireNonNull(arguments[0]), NativePointer.class);
            return function.call(NativeMemory.read(table.plus(offset), Long.class), arguments);
        };
    }
}
