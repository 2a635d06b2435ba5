package dev.deskhand.drivers.windows;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.accessibility.AccessibilityProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** UI Automation, through its COM interface. */
final class UiaProvider implements AccessibilityProvider {
    private static final String CUIAUTOMATION8 = "e22ad333-b25f-460c-83d0-0581107395c9";
    private static final String IUIAUTOMATION2 = "34723aff-0c9d-49d0-9896-7ab52df8cd8a";
    private static final int ELEMENT_FROM_HANDLE_BUILD_CACHE = 10;
    private static final int CONTROL_VIEW_WALKER = 14;
    private static final int CREATE_CACHE_REQUEST = 20;
    private static final int PUT_AUTO_SET_FOCUS = 59;
    private static final int PUT_TRANSACTION_TIMEOUT = 63;
    private static final int ADD_PROPERTY = 3;
    private static final int PATIENCE_MILLIS = 4000;

    /** The objects through which every element is reached. */
    record Client(ComObject automation, ComObject walker, ComObject cache) {}

    private final Lazy<Client> client = new Lazy<>(UiaProvider::connect);

    /** Joins the multithreaded apartment, which the thread stays in until it ends. */
    static void prepareThread() {
        Win32.usePhysicalPixels();
        Win32.COM.call("CoInitializeEx", 0, 0);
    }

    @Override
    public String require() {
        client.get();
        return "UI Automation";
    }

    @Override
    public List<Root> roots(long pid, List<Window> windows) {
        Client uia = client.get();
        var roots = new ArrayList<Root>();
        for (long handle : Win32.windows()) {
            if (Win32.pidOf(handle) == pid && Win32WindowReader.isShown(handle)) {
                Window window = windows.stream()
                        .filter(known -> known.id() == handle)
                        .findFirst()
                        .orElse(null);
                if (window != null) {
                    InputRestrictions.requireReachable(handle);
                }
                uia.automation
                        .object(ELEMENT_FROM_HANDLE_BUILD_CACHE, handle, uia.cache)
                        .ifPresent(element -> roots.add(new Root(new UiaNode(uia, element), window)));
            }
        }
        return roots;
    }

    private static Client connect() {
        Supplier<Failure> missing =
                () -> new Failure(Code.NO_TREE, "this Windows has no UI Automation", "work from computer_screenshot");
        ComObject automation = ComObject.create(CUIAUTOMATION8, IUIAUTOMATION2).orElseThrow(missing);
        automation.call(PUT_AUTO_SET_FOCUS, 0);
        automation.call(PUT_TRANSACTION_TIMEOUT, PATIENCE_MILLIS);
        ComObject cache = automation.object(CREATE_CACHE_REQUEST).orElseThrow(missing);
        for (UiaProperties.Property property : UiaProperties.Property.values()) {
            cache.call(ADD_PROPERTY, property.id);
        }
        return new Client(automation, automation.object(CONTROL_VIEW_WALKER).orElseThrow(missing), cache);
    }
}
