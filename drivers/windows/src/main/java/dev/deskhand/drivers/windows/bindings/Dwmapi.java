package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;

/** The compositor: {@code dwmapi.h}. */
public interface Dwmapi {
    Dwmapi DWMAPI = new NativeLibrary("dwmapi").bind(Dwmapi.class);

    int DWMWA_CLOAKED = 14;

    int DwmGetWindowAttribute(Hwnd window, int attribute, NativeRef<Integer> value, int bytes);
}
