package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.DWM;
import static dev.deskhand.drivers.windows.Win32.USER;

import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads top-level windows without sending them messages, so that one which hangs delays nothing. */
final class Win32WindowReader {
    /** The desktop, the taskbars, menus and tooltips. */
    private static final Set<String> FURNITURE = Set.of(
            "Progman",
            "WorkerW",
            "Shell_TrayWnd",
            "Shell_SecondaryTrayWnd",
            "#32768",
            "#32769",
            "tooltips_class32",
            "SysShadow");

    private static final int GWL_EXSTYLE = -20;
    private static final int WS_EX_TOOLWINDOW = 0x80;
    private static final int DWMWA_CLOAKED = 14;
    private static final int OBJID_MENU = -3;
    private static final int MENUBARINFO_BYTES = 48;
    private static final int WINDOWPLACEMENT_BYTES = 44;

    private Win32WindowReader() {}

    static List<Window> all() {
        return Win32.windows().stream().flatMap(handle -> of(handle).stream()).toList();
    }

    /** Nothing if the number is not that of a program's window. */
    static Optional<Window> of(long handle) {
        // Windows ignores a handle's upper half.
        if (handle >>> 32 != 0
                || !isShown(handle)
                || USER.call("GetAncestor", handle, 2) != handle
                || FURNITURE.contains(Win32.text("GetClassNameW", handle))) {
            return Optional.empty();
        }
        String title = Win32.text("GetWindowTextW", handle);
        boolean minimized = USER.succeeds("IsIconic", handle);
        Rect bounds = minimized ? restoredFrame(handle) : content(handle);
        if (!bounds.hasArea()
                || (title.isEmpty() && (USER.integer("GetWindowLongW", handle, GWL_EXSTYLE) & WS_EX_TOOLWINDOW) != 0)) {
            return Optional.empty();
        }
        long pid = Win32.pidOf(handle);
        boolean focused = USER.call("GetForegroundWindow") == handle;
        return Optional.of(new Window(
                handle,
                title,
                Win32.programOf(pid),
                pid,
                bounds,
                focused && !minimized,
                !minimized,
                minimized,
                USER.succeeds("IsZoomed", handle)));
    }

    /** Suspended Store programs and windows on other virtual desktops call themselves visible, and are cloaked. */
    static boolean isShown(long handle) {
        if (!USER.succeeds("IsWindowVisible", handle)) {
            return false;
        }
        try (var memory = new NativeMemory()) {
            NativeMemory.Block cloaked = memory.block(4);
            return DWM.integer("DwmGetWindowAttribute", handle, DWMWA_CLOAKED, cloaked.address(), 4) != 0
                    || cloaked.integer(0) == 0;
        }
    }

    /** With the title bar and the borders. */
    static Rect frame(long handle) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block rect = memory.block(16);
            USER.call("GetWindowRect", handle, rect.address());
            return Win32.rect(rect, 0);
        }
    }

    /** The client area and the menu bar, which Windows counts as part of the frame. */
    private static Rect content(long handle) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block client = memory.block(16);
            USER.call("GetClientRect", handle, client.address());
            // Given two points, this also puts right the corners of a window that is laid out from right to left.
            USER.call("MapWindowPoints", handle, 0, client.address(), 2);
            NativeMemory.Block menu = memory.block(MENUBARINFO_BYTES).integer(0, MENUBARINFO_BYTES);
            boolean hasMenu = USER.call("GetMenu", handle) != 0
                    && USER.succeeds("GetMenuBarInfo", handle, OBJID_MENU, 0, menu.address())
                    && Win32.rect(menu, 4).hasArea();
            return hasMenu ? Win32.rect(client, 0).union(Win32.rect(menu, 4)) : Win32.rect(client, 0);
        }
    }

    private static Rect restoredFrame(long handle) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block placement = memory.block(WINDOWPLACEMENT_BYTES).integer(0, WINDOWPLACEMENT_BYTES);
            USER.call("GetWindowPlacement", handle, placement.address());
            return Win32.rect(placement, 28);
        }
    }
}
