package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Kernel32.KERNEL32;
import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Kernel32;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hmonitor;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import dev.deskhand.drivers.windows.bindings.User32.WinPoint;
import dev.deskhand.ui.geometry.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Questions about windows, monitors and processes that take more than one call. */
final class Win32Queries {
    private static final int LONGEST_TEXT = 1024;

    private static final ThreadLocal<List<Long>> ENUMERATED = ThreadLocal.withInitial(ArrayList::new);
    private static final NativeCallback COLLECT =
            NativeCallback.of((handle, _, _) -> ENUMERATED.get().add(handle) ? 1 : 0);

    private Win32Queries() {}

    /** Otherwise Windows would give this thread scaled coordinates and blurred captures. */
    static void usePhysicalPixels() {
        if (USER32.SetThreadDpiAwarenessContext(User32.DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2)
                .isNull()) {
            USER32.SetThreadDpiAwarenessContext(User32.DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
        }
    }

    /** Topmost first. */
    static List<Hwnd> windows() {
        return enumerate(() -> USER32.EnumWindows(COLLECT, 0), Hwnd::new);
    }

    static List<Hmonitor> monitors() {
        return enumerate(() -> USER32.EnumDisplayMonitors(null, null, COLLECT, 0), Hmonitor::new);
    }

    /** The text that a function leaves in a buffer. */
    static String text(Consumer<char[]> function) {
        char[] buffer = new char[LONGEST_TEXT];
        function.accept(buffer);
        return NativeMemory.wideText(buffer);
    }

    /** The top-level window that a click there reaches, or the null handle. */
    static Hwnd windowAt(Point point) {
        Hwnd child = USER32.WindowFromPoint(new WinPoint(point.x(), point.y()));
        return child.isNull() ? child : USER32.GetAncestor(child, User32.GA_ROOT);
    }

    static long pidOf(Hwnd window) {
        var pid = NativeRef.to(0);
        USER32.GetWindowThreadProcessId(window, pid);
        return Integer.toUnsignedLong(pid.get());
    }

    /** The name of a process's executable, without its ending; empty if unknown. */
    static String programOf(long pid) {
        String path = withProcess(
                        pid,
                        process -> Optional.of(text(name ->
                                KERNEL32.QueryFullProcessImageNameW(process, 0, name, NativeRef.to(name.length)))))
                .orElse("");
        return path.substring(path.lastIndexOf('\\') + 1).replaceFirst("(?i)\\.exe$", "");
    }

    static <T> Optional<T> withProcess(long pid, Function<KernelHandle, Optional<T>> question) {
        KernelHandle process = KERNEL32.OpenProcess(Kernel32.PROCESS_QUERY_LIMITED_INFORMATION, false, (int) pid);
        if (process.isNull()) {
            return Optional.empty();
        }
        try {
            return question.apply(process);
        } finally {
            KERNEL32.CloseHandle(process);
        }
    }

    private static <T> List<T> enumerate(Runnable call, Function<Long, T> handle) {
        try {
            call.run();
            return ENUMERATED.get().stream().map(handle).toList();
        } finally {
            ENUMERATED.remove();
        }
    }
}
