package dev.deskhand.drivers.macos;

import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.accessibility.AccessibilityProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A program's windows and its menu bar, through the Accessibility API. */
record AxProvider(MacSystem mac) implements AccessibilityProvider {
    @Override
    public String require() {
        MacPermissions.requireTrust(mac);
        return "Accessibility API";
    }

    @Override
    public List<Root> roots(long pid, Map<Long, Window> windows) {
        AxElement program = mac.application(pid);
        // Electron programs build their trees only when told to.
        program.set("AXManualAccessibility", true);
        var roots = new ArrayList<Root>();
        for (AxElement element : program.elements("AXWindows")) {
            roots.add(new Root(new AxNode(element), windows.get(element.windowId())));
        }
        if (program.is("AXFrontmost")) {
            program.elements("AXMenuBar").forEach(bar -> roots.add(new Root(new AxNode(bar), null)));
        }
        return roots;
    }
}
