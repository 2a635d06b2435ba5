package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Dwmapi.DWMAPI;
import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.windows.bindings.Dwmapi;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import dev.deskhand.drivers.windows.bindings.User32.MenuBarInfo;
import dev.deskhand.drivers.windows.bindings.User32.WinRect;
import dev.deskhand.drivers.windows.bindings.User32.WindowPlacement;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads top-level windows without sending them messages, so that one which hangs delays nothing. */
final class Win32WindowReader {
    /** The desktop, the taskbars, menus and tooltips. */
    private static final Set<String> SYSTEM_CLASSES = Set.of(
            "Progman",
            "WorkerW",
            "Shell_TrayWnd",
            "Shell_SecondaryTrayWnd",
            "#32768",
            "#32769",
            "tooltips_class32",
            "SysShadow");

    private Win32WindowReader() {}

    static List<Window> all() {
        return Win32Queries.windows().stream()
                .flatMap(handle -> of(handle).stream())
                .toList();
    }

    /** Nothing if the handle is not that of a program's window. */
    static Optional<Window> of(Hwnd handle) {
        // Windows ignores a handle's upper half.
        if (handle.address() >>> 32 != 0
                || !isShown(handle)
                || !USER32.GetAncestor(handle, User32.GA_ROOT).equals(handle)
                || SYSTEM_CLASSES.contains(
                        Win32Queries.text(name -> USER32.GetClassNameW(handle, name, name.length)))) {
            return Optional.empty();
        }
        String title = Win32Queries.text(text -> USER32.GetWindowTextW(handle, text, text.length));
        boolean minimized = USER32.IsIconic(handle);
        Rect bounds = minimized ? restoredFrame(handle) : content(handle);
        if (!bounds.hasArea() || (title.isEmpty() && hasStyle(handle, User32.GWL_EXSTYLE, User32.WS_EX_TOOLWINDOW))) {
            return Optional.empty();
        }
        long pid = Win32Queries.pidOf(handle);
        return Optional.of(new Window(
                handle.address(),
                title,
                Win32Queries.programOf(pid),
                pid,
                bounds,
                USER32.GetForegroundWindow().equals(handle) && !minimized,
                !minimized,
                minimized,
                USER32.IsZoomed(handle)));
    }

    /** Apart from the windows that always stay above it, which are those on top and those that it owns. */
    static boolean isUppermost(Hwnd handle) {
        return Win32Queries.windows().stream()
                .takeWhile(other -> !other.equals(handle))
                .filter(other -> !hasStyle(other, User32.GWL_EXSTYLE, User32.WS_EX_TOPMOST))
                .filter(other -> !USER32.GetWindow(other, User32.GW_OWNER).equals(handle))
                .noneMatch(other -> of(other).filter(Window::visible).isPresent());
    }

    static boolean hasStyle(Hwnd handle, int kind, int style) {
        return (USER32.GetWindowLongW(handle, kind) & style) != 0;
    }

    /** Suspended Store programs and windows on other virtual desktops call themselves visible, and are cloaked. */
    static boolean isShown(Hwnd handle) {
        var cloaked = NativeRef.to(0);
        return USER32.IsWindowVisible(handle)
                && (DWMAPI.DwmGetWindowAttribute(handle, Dwmapi.DWMWA_CLOAKED, cloaked, Integer.BYTES) != 0
                        || cloaked.get() == 0);
    }

    /** With the title bar and the borders. */
    static Rect frame(Hwnd handle) {
        var rect = new NativeRef<>(WinRect.class);
        USER32.GetWindowRect(handle, rect);
        return rect.get().toRect();
    }

    /** The client area and the menu bar, which Windows counts as part of the frame. */
    private static Rect content(Hwnd handle) {
        var client = new NativeRef<>(WinRect.class);
        USER32.GetClientRect(handle, client);
        // Given two points, this also puts right the corners of a window that is laid out from right to left.
        USER32.MapWindowPoints(handle, null, client, 2);
        var menu = NativeRef.to(new MenuBarInfo());
        boolean hasMenu = !USER32.GetMenu(handle).isNull() && USER32.GetMenuBarInfo(handle, User32.OBJID_MENU, 0, menu);
        Rect bar = menu.get().rcBar().toRect();
        return hasMenu && bar.hasArea()
                ? client.get().toRect().union(bar)
                : client.get().toRect();
    }

    private static Rect restoredFrame(Hwnd handle) {
        var placement = NativeRef.to(new WindowPlacement());
        USER32.GetWindowPlacement(handle, placement);
        return placement.get().rcNormalPosition().toRect();
    }
}
