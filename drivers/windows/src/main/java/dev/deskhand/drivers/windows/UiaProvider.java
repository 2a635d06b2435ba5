package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Ole32.OLE32;
import static dev.deskhand.drivers.windows.bindings.UiAutomation.UIA;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.accessibility.AccessibilityProvider;
import dev.deskhand.drivers.windows.bindings.Ole32;
import dev.deskhand.drivers.windows.bindings.Ole32.ComInterface;
import dev.deskhand.drivers.windows.bindings.UiAutomation;
import dev.deskhand.drivers.windows.bindings.UiAutomation.Automation2;
import dev.deskhand.drivers.windows.bindings.UiAutomation.CacheRequest;
import dev.deskhand.drivers.windows.bindings.UiAutomation.TreeWalker;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** UI Automation, through its COM interface. */
final class UiaProvider implements AccessibilityProvider {
    private static final int PATIENCE_MILLIS = 4000;

    /** The objects through which every element is reached. */
    record Client(Automation2 automation, TreeWalker walker, CacheRequest cache) {}

    private final Lazy<Client> client = new Lazy<>(UiaProvider::connect);

    /** Joins the multithreaded apartment, which the thread stays in until it ends. */
    static void prepareThread() {
        Win32Queries.usePhysicalPixels();
        OLE32.CoInitializeEx(null, Ole32.COINIT_MULTITHREADED);
    }

    @Override
    public String require() {
        client.get();
        return "UI Automation";
    }

    @Override
    public List<Root> roots(long pid, Map<Long, Window> windows) {
        Client uia = client.get();
        var roots = new ArrayList<Root>();
        for (Hwnd handle : Win32Queries.windows()) {
            if (Win32Queries.pidOf(handle) == pid && Win32WindowReader.isShown(handle)) {
                Window window = windows.get(handle.address());
                if (window != null) {
                    InputRestrictions.requireReachable(handle);
                }
                UiaNode.of(uia, out -> UIA.ElementFromHandleBuildCache(uia.automation, handle, uia.cache, out))
                        .ifPresent(node -> roots.add(new Root(node, window)));
            }
        }
        return roots;
    }

    private static Client connect() {
        var type = NativeRef.to(UiAutomation.CLSID_CUIAutomation8);
        var iid = NativeRef.to(UiAutomation.IID_IUIAutomation2);
        var automation = required(
                Automation2.class, out -> OLE32.CoCreateInstance(type, null, Ole32.CLSCTX_INPROC_SERVER, iid, out));
        UIA.put_AutoSetFocus(automation, false);
        UIA.put_TransactionTimeout(automation, PATIENCE_MILLIS);
        var cache = required(CacheRequest.class, out -> UIA.CreateCacheRequest(automation, out));
        for (UiaProperties.Property property : UiaProperties.Property.values()) {
            UIA.AddProperty(cache, property.id);
        }
        var walker = required(TreeWalker.class, out -> UIA.get_ControlViewWalker(automation, out));
        return new Client(automation, walker, cache);
    }

    private static <T extends ComInterface> T required(Class<T> type, ToIntFunction<NativeRef<T>> method) {
        return ComResults.object(type, method)
                .orElseThrow(() -> new Failure(
                        Code.NO_TREE, "this Windows has no UI Automation", "work from computer_screenshot"));
    }
}
