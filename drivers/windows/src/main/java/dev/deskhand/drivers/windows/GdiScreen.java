package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Gdi32.GDI32;
import static dev.deskhand.drivers.windows.bindings.Shcore.SHCORE;
import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.windows.bindings.Gdi32;
import dev.deskhand.drivers.windows.bindings.Gdi32.BitmapInfo;
import dev.deskhand.drivers.windows.bindings.Gdi32.Hbitmap;
import dev.deskhand.drivers.windows.bindings.Gdi32.Hdc;
import dev.deskhand.drivers.windows.bindings.Shcore;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hmonitor;
import dev.deskhand.drivers.windows.bindings.User32.MonitorInfoEx;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The monitors, of which the primary one starts at the origin, and what they show. */
record GdiScreen(NativeThreads threads) implements Screen {
    private static final double PLAIN_DPI = 96;

    @Override
    public List<Display> displays(Deadline deadline) {
        return threads.call(deadline, "listing the monitors", GdiScreen::displays);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        DriverFailures.requireCaptureFits(area.size());
        return threads.call(deadline, "capturing the screen", () -> copy(area));
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }

    static List<Display> displays() {
        var displays = new ArrayList<Display>();
        for (Hmonitor monitor : Win32Queries.monitors()) {
            var info = NativeRef.to(new MonitorInfoEx());
            var dpi = NativeRef.to(0);
            if (USER32.GetMonitorInfoW(monitor, info)) {
                boolean scaled = SHCORE.GetDpiForMonitor(monitor, Shcore.MDT_EFFECTIVE_DPI, dpi, NativeRef.to(0)) == 0;
                boolean primary = (info.get().dwFlags() & User32.MONITORINFOF_PRIMARY) != 0;
                String name = NativeMemory.wideText(info.get().szDevice());
                Rect area = info.get().rcMonitor().toRect();
                displays.add(Display.of(displays.size(), area, scaled ? dpi.get() / PLAIN_DPI : 1, primary, name));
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
        Hdc screen = USER32.GetDC(null);
        Hdc canvas = GDI32.CreateCompatibleDC(screen);
        try {
            var info = NativeRef.to(BitmapInfo.topDown(area.size()));
            var bits = new NativeRef<>(NativePointer.class);
            Hbitmap bitmap = GDI32.CreateDIBSection(screen, info, Gdi32.DIB_RGB_COLORS, bits, null, 0);
            Hbitmap former = GDI32.SelectObject(canvas, bitmap);
            boolean copied = !bitmap.isNull()
                    && displays.stream()
                            .flatMap(display -> display.bounds().intersection(area).stream())
                            .allMatch(part ->
                                    copy(screen, part, canvas, part.origin().minus(area.origin())));
            GDI32.GdiFlush();
            GDI32.SelectObject(canvas, former);
            if (!copied) {
                GDI32.DeleteObject(bitmap);
                throw new Failure(
                        Code.DISPLAY_LOST,
                        "Windows refused to copy the screen",
                        "reconnect or unminimise the remote session, if this is one");
            }
            var raster = new Raster(NativeMemory.bytes(bits.get(), area.w() * area.h() * 4), area.size(), area.w() * 4);
            return new ScreenCapture(raster, () -> GDI32.DeleteObject(bitmap));
        } finally {
            GDI32.DeleteDC(canvas);
            USER32.ReleaseDC(null, screen);
        }
    }

    private static boolean copy(Hdc from, Rect part, Hdc to, Point at) {
        return GDI32.BitBlt(to, at.x(), at.y(), part.w(), part.h(), from, part.x(), part.y(), Gdi32.SRCCOPY);
    }
}
