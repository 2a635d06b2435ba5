package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.GDI;
import static dev.deskhand.drivers.windows.Win32.SCALING;
import static dev.deskhand.drivers.windows.Win32.USER;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.common.ffi.NativeThreads;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.List;

/** The monitors, of which the primary one starts at the origin, and what they show. */
record GdiScreen(NativeThreads workers) implements Screen {
    private static final int MONITORINFOEX_BYTES = 104;
    private static final int BITMAPINFO_BYTES = 40;
    private static final int ONE_PLANE_OF_32_BITS = (32 << 16) | 1;
    private static final int SRCCOPY = 0x00CC0020;
    private static final double PLAIN_DPI = 96;
    private static final long MOST_PIXELS = 1 << 27;

    @Override
    public List<Display> displays(Deadline deadline) {
        return workers.call(deadline, "listing the monitors", GdiScreen::displays);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        if ((long) area.w() * area.h() > MOST_PIXELS) {
            throw new Failure(
                    Code.TOO_LARGE, "a capture of " + area.size() + " pixels is too large", "capture a smaller area");
        }
        return workers.call(deadline, "capturing the screen", () -> copy(area));
    }

    static List<Display> displays() {
        var displays = new ArrayList<Display>();
        try (var memory = new NativeMemory()) {
            for (long monitor : Win32.monitors()) {
                NativeMemory.Block info = memory.block(MONITORINFOEX_BYTES).integer(0, MONITORINFOEX_BYTES);
                NativeMemory.Block dpi = memory.block(8);
                if (USER.succeeds("GetMonitorInfoW", monitor, info.address())) {
                    boolean scaled = SCALING.has("GetDpiForMonitor")
                            && SCALING.integer("GetDpiForMonitor", monitor, 0, dpi.address(), dpi.address() + 4) == 0;
                    Rect area = Win32.rect(info, 4);
                    displays.add(new Display(
                            displays.size(),
                            area.x(),
                            area.y(),
                            area.w(),
                            area.h(),
                            scaled ? dpi.integer(0) / PLAIN_DPI : 1,
                            (info.integer(36) & 1) != 0,
                            NativeMemory.wideText(info.bytes().slice(40, 64))));
                }
            }
        }
        if (displays.isEmpty()) {
            throw new Failure(
                    Code.NO_DISPLAY, "Windows reports no monitor", "start Deskhand in the user's own session");
        }
        return displays;
    }

    private static ScreenCapture copy(Rect area) {
        InputRestrictions.requireOwnDesktop();
        List<Display> displays = displays();
        long screen = USER.call("GetDC", 0);
        long canvas = GDI.call("CreateCompatibleDC", screen);
        try (var memory = new NativeMemory()) {
            // A negative height puts the top row first.
            NativeMemory.Block info = memory.block(BITMAPINFO_BYTES + 4)
                    .integer(0, BITMAPINFO_BYTES)
                    .integer(4, area.w())
                    .integer(8, -area.h())
                    .integer(12, ONE_PLANE_OF_32_BITS);
            NativeMemory.Block bits = memory.block(8);
            long bitmap = GDI.call("CreateDIBSection", screen, info.address(), 0, bits.address(), 0, 0);
            long former = GDI.call("SelectObject", canvas, bitmap);
            boolean copied = bitmap != 0
                    && displays.stream()
                            .flatMap(display -> display.bounds().intersection(area).stream())
                            .allMatch(part -> GDI.succeeds(
                                    "BitBlt",
                                    canvas,
                                    part.x() - area.x(),
                                    part.y() - area.y(),
                                    part.w(),
                                    part.h(),
                                    screen,
                                    part.x(),
                                    part.y(),
                                    SRCCOPY));
            GDI.call("GdiFlush");
            GDI.call("SelectObject", canvas, former);
            if (!copied) {
                GDI.call("DeleteObject", bitmap);
                throw new Failure(
                        Code.DISPLAY_LOST,
                        "Windows refused to copy the screen",
                        "reconnect or unminimise the remote session, if this is one");
            }
            var raster =
                    new Raster(NativeMemory.at(bits.pointer(0), area.w() * area.h() * 4), area.size(), area.w() * 4);
            return new ScreenCapture.Leased(raster, () -> GDI.call("DeleteObject", bitmap));
        } finally {
            GDI.call("DeleteDC", canvas);
            USER.call("ReleaseDC", 0, screen);
        }
    }
}
