package dev.deskhand.drivers.windows;

import dev.deskhand.drivers.common.ffi.NativeCallback;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** The system's libraries, and the idioms that they share. */
final class Win32 {
    static final NativeLibrary USER = new NativeLibrary("user32");
    static final NativeLibrary GDI = new NativeLibrary("gdi32");
    static final NativeLibrary KERNEL = new NativeLibrary("kernel32");
    static final NativeLibrary SECURITY = new NativeLibrary("advapi32");
    static final NativeLibrary DWM = new NativeLibrary("dwmapi");
    static final NativeLibrary SCALING = new NativeLibrary("shcore");
    static final NativeLibrary SHELL = new NativeLibrary("shell32");
    static final NativeLibrary COM = new NativeLibrary("ole32");
    static final NativeLibrary AUTOMATION = new NativeLibrary("oleaut32");

    private static final long PER_MONITOR_V2 = -4;
    private static final long PER_MONITOR = -3;
    private static final int QUERY_LIMITED_INFORMATION = 0x1000;
    private static final int LONGEST_TEXT = 1024;

    private static final ThreadLocal<List<Long>> ENUMERATED = ThreadLocal.withInitial(ArrayList::new);
    private static final NativeCallback COLLECT =
            new NativeCallback((handle, _, _) -> ENUMERATED.get().add(handle) ? 1 : 0);

    private Win32() {}

    /** Otherwise Windows would give this thread scaled coordinates and blurred captures. */
    static void usePhysicalPixels() {
        String set = "SetThreadDpiAwarenessContext";
        if (USER.has(set) && USER.call(set, PER_MONITOR_V2) == 0) {
            USER.call(set, PER_MONITOR);
        }
    }

    /** Topmost first. */
    static List<Long> windows() {
        return enumerate(() -> USER.call("EnumWindows", COLLECT.address(), 0));
    }

    static List<Long> monitors() {
        return enumerate(() -> USER.call("EnumDisplayMonitors", 0, 0, COLLECT.address(), 0));
    }

    /** The text of a function that takes a window, a buffer and its length. */
    static String text(String function, long window) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block buffer = memory.block(2 * LONGEST_TEXT);
            USER.call(function, window, buffer.address(), LONGEST_TEXT);
            return NativeMemory.wideText(buffer.bytes());
        }
    }

    static Rect rect(NativeMemory.Block block, int offset) {
        int left = block.integer(offset);
        int top = block.integer(offset + 4);
        return new Rect(left, top, block.integer(offset + 8) - left, block.integer(offset + 12) - top);
    }

    /** The top-level window that a click there reaches, or 0. */
    static long windowAt(Point point) {
        long child = USER.call("WindowFromPoint", ((long) point.y() << 32) | Integer.toUnsignedLong(point.x()));
        return child == 0 ? 0 : USER.call("GetAncestor", child, 2);
    }

    static long pidOf(long window) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block pid = memory.block(4);
            USER.call("GetWindowThreadProcessId", window, pid.address());
            return Integer.toUnsignedLong(pid.integer(0));
        }
    }

    /** The name of a process's executable, without its ending; empty if unknown. */
    static String programOf(long pid) {
        return withProcess(pid, process -> {
                    try (var memory = new NativeMemory()) {
                        NativeMemory.Block buffer = memory.block(2 * LONGEST_TEXT);
                        KERNEL.call(
                                "QueryFullProcessImageNameW",
                                process,
                                0,
                                buffer.address(),
                                memory.block(4).integer(0, LONGEST_TEXT).address());
                        String path = NativeMemory.wideText(buffer.bytes());
                        return Optional.of(
                                path.substring(path.lastIndexOf('\\') + 1).replaceFirst("(?i)\\.exe$", ""));
                    }
                })
                .orElse("");
    }

    static <T> Optional<T> withProcess(long pid, LongFunction<Optional<T>> question) {
        long process = KERNEL.call("OpenProcess", QUERY_LIMITED_INFORMATION, 0, pid);
        if (process == 0) {
            return Optional.empty();
        }
        try {
            return question.apply(process);
        } finally {
            KERNEL.call("CloseHandle", process);
        }
    }

    private static List<Long> enumerate(Runnable call) {
        try {
            call.run();
            return ENUMERATED.get();
        } finally {
            ENUMERATED.remove();
        }
    }
}
