package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.User32.Hmonitor;

/** Scaling: {@code shellscalingapi.h}. */
public interface Shcore {
    Shcore SHCORE = new NativeLibrary("shcore").bind(Shcore.class);

    int MDT_EFFECTIVE_DPI = 0;

    int GetDpiForMonitor(Hmonitor monitor, int kind, NativeRef<Integer> x, NativeRef<Integer> y);
}
