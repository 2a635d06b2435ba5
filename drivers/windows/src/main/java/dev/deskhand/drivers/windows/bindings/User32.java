package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeLayouts.Length;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Gdi32.Hdc;
import dev.deskhand.drivers.windows.bindings.Kernel32.Hglobal;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows, monitors, input and the clipboard: {@code winuser.h}. */
public interface User32 {
    User32 USER32 = new NativeLibrary("user32").bind(User32.class);

    int GA_ROOT = 2;
    int GW_OWNER = 4;
    int GWL_STYLE = -16;
    int GWL_EXSTYLE = -20;
    int WS_THICKFRAME = 0x40000;
    int WS_EX_TOPMOST = 8;
    int WS_EX_TOOLWINDOW = 0x80;
    int OBJID_MENU = -3;
    int SW_SHOWNORMAL = 1;
    int SW_MAXIMIZE = 3;
    int SW_MINIMIZE = 6;
    int SW_RESTORE = 9;
    int SWP_NOSIZE = 1;
    int SWP_NOMOVE = 2;
    int SWP_NOZORDER = 4;
    int SWP_NOACTIVATE = 0x10;
    int SWP_ASYNCWINDOWPOS = 0x4000;
    int WM_NULL = 0;
    int WM_CLOSE = 0x10;
    int SMTO_NORMAL = 0;
    int MONITORINFOF_PRIMARY = 1;
    int DESKTOP_READOBJECTS = 1;
    int UOI_NAME = 2;
    int SM_SWAPBUTTON = 23;
    int CF_UNICODETEXT = 13;
    int MAPVK_VK_TO_VSC = 0;
    int INPUT_MOUSE = 0;
    int INPUT_KEYBOARD = 1;
    int KEYEVENTF_EXTENDEDKEY = 1;
    int KEYEVENTF_KEYUP = 2;
    int KEYEVENTF_UNICODE = 4;
    int MOUSEEVENTF_MOVE = 1;
    int MOUSEEVENTF_LEFTDOWN = 2;
    int MOUSEEVENTF_RIGHTDOWN = 8;
    int MOUSEEVENTF_MIDDLEDOWN = 0x20;
    int MOUSEEVENTF_WHEEL = 0x800;
    int MOUSEEVENTF_HWHEEL = 0x1000;
    int MOUSEEVENTF_VIRTUALDESK = 0x4000;
    int MOUSEEVENTF_ABSOLUTE = 0x8000;
    int WHEEL_DELTA = 120;
    Hwnd HWND_TOP = new Hwnd(0);
    Hwnd HWND_MESSAGE = new Hwnd(-3);
    DpiAwarenessContext DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE = new DpiAwarenessContext(-3);
    DpiAwarenessContext DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = new DpiAwarenessContext(-4);

    record Hwnd(long address) implements NativeHandle {}

    record Hmenu(long address) implements NativeHandle {}

    record Hmonitor(long address) implements NativeHandle {}

    record Hdesk(long address) implements NativeHandle {}

    record Hkl(long address) implements NativeHandle {}

    record DpiAwarenessContext(long address) implements NativeHandle {}

    record WinPoint(int x, int y) {}

    record WinRect(int left, int top, int right, int bottom) {
        static final WinRect EMPTY = new WinRect(0, 0, 0, 0);

        public Rect toRect() {
            return new Rect(left, top, right - left, bottom - top);
        }
    }

    record MonitorInfoEx(
            int cbSize,
            WinRect rcMonitor,
            WinRect rcWork,
            int dwFlags,
            @Length(32) char[] szDevice) {
        public MonitorInfoEx() {
            this(NativeLayouts.sizeOf(MonitorInfoEx.class), WinRect.EMPTY, WinRect.EMPTY, 0, new char[0]);
        }
    }

    record MenuBarInfo(
            int cbSize,
            WinRect rcBar,
            @Nullable Hmenu hMenu,
            @Nullable Hwnd hwndMenu,
            int focusBits) {
        public MenuBarInfo() {
            this(NativeLayouts.sizeOf(MenuBarInfo.class), WinRect.EMPTY, null, null, 0);
        }
    }

    record WindowPlacement(
            int length,
            int flags,
            int showCmd,
            WinPoint ptMinPosition,
            WinPoint ptMaxPosition,
            WinRect rcNormalPosition) {
        public WindowPlacement() {
            this(
                    NativeLayouts.sizeOf(WindowPlacement.class),
                    0,
                    0,
                    new WinPoint(0, 0),
                    new WinPoint(0, 0),
                    WinRect.EMPTY);
        }
    }

    /** {@code INPUT}. */
    record InputRecord(int type, InputUnion event) {}

    sealed interface InputUnion {}

    record MouseInput(int dx, int dy, int mouseData, int dwFlags, int time, long dwExtraInfo) implements InputUnion {}

    record KeybdInput(char wVk, char wScan, int dwFlags, int time, long dwExtraInfo) implements InputUnion {}

    boolean EnumWindows(NativeCallback each, long parameter);

    boolean IsWindowVisible(Hwnd window);

    boolean IsIconic(Hwnd window);

    boolean IsZoomed(Hwnd window);

    Hwnd GetAncestor(Hwnd window, int kind);

    Hwnd GetWindow(Hwnd window, int relation);

    Hwnd GetForegroundWindow();

    Hwnd WindowFromPoint(WinPoint point);

    int GetClassNameW(Hwnd window, char[] name, int capacity);

    int GetWindowTextW(Hwnd window, char[] text, int capacity);

    int GetWindowLongW(Hwnd window, int index);

    int GetWindowThreadProcessId(Hwnd window, @Nullable NativeRef<Integer> pid);

    boolean GetWindowRect(Hwnd window, NativeRef<WinRect> rect);

    boolean GetClientRect(Hwnd window, NativeRef<WinRect> rect);

    /** The header has an array of points, and allows a rectangle as two of them. */
    int MapWindowPoints(Hwnd from, @Nullable Hwnd to, NativeRef<WinRect> points, int count);

    boolean GetWindowPlacement(Hwnd window, NativeRef<WindowPlacement> placement);

    Hmenu GetMenu(Hwnd window);

    boolean GetMenuBarInfo(Hwnd window, int object, int item, NativeRef<MenuBarInfo> info);

    boolean SetForegroundWindow(Hwnd window);

    boolean SetWindowPos(Hwnd window, Hwnd after, int x, int y, int width, int height, int flags);

    boolean ShowWindowAsync(Hwnd window, int how);

    boolean PostMessageW(Hwnd window, int message, long wParam, long lParam);

    long SendMessageTimeoutW(
            Hwnd window,
            int message,
            long wParam,
            long lParam,
            int flags,
            int millis,
            @Nullable NativeRef<Long> result);

    Hwnd CreateWindowExW(
            int exStyle,
            String className,
            @Nullable String title,
            int style,
            int x,
            int y,
            int width,
            int height,
            Hwnd parent,
            @Nullable Hmenu menu,
            @Nullable NativePointer instance,
            @Nullable NativePointer parameter);

    boolean DestroyWindow(Hwnd window);

    boolean EnumDisplayMonitors(
            @Nullable Hdc context, @Nullable NativeRef<WinRect> clip, NativeCallback each, long parameter);

    boolean GetMonitorInfoW(Hmonitor monitor, NativeRef<MonitorInfoEx> info);

    DpiAwarenessContext SetThreadDpiAwarenessContext(DpiAwarenessContext context);

    Hdc GetDC(@Nullable Hwnd window);

    int ReleaseDC(@Nullable Hwnd window, Hdc context);

    Hdesk OpenInputDesktop(int flags, boolean inherit, int access);

    Hdesk GetThreadDesktop(int thread);

    boolean GetUserObjectInformationW(
            Hdesk object, int index, char[] info, int bytes, @Nullable NativeRef<Integer> needed);

    boolean CloseDesktop(Hdesk desktop);

    int SendInput(int count, List<InputRecord> inputs, int bytesOfOne);

    boolean GetCursorPos(NativeRef<WinPoint> point);

    boolean SetCursorPos(int x, int y);

    int GetSystemMetrics(int index);

    short GetAsyncKeyState(int key);

    Hkl GetKeyboardLayout(int thread);

    short VkKeyScanExW(char character, Hkl layout);

    int MapVirtualKeyW(int code, int kind);

    boolean OpenClipboard(Hwnd owner);

    boolean CloseClipboard();

    boolean EmptyClipboard();

    int RegisterClipboardFormatW(String name);

    boolean IsClipboardFormatAvailable(int format);

    Hglobal GetClipboardData(int format);

    Hglobal SetClipboardData(int format, Hglobal data);
}
