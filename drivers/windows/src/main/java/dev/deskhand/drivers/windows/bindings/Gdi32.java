package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;
import dev.deskhand.ui.geometry.Size;
import org.jspecify.annotations.Nullable;

/** Bitmaps: {@code wingdi.h}. */
public interface Gdi32 {
    Gdi32 GDI32 = new NativeLibrary("gdi32").bind(Gdi32.class);

    int BI_RGB = 0;
    int DIB_RGB_COLORS = 0;
    int SRCCOPY = 0x00CC0020;

    record Hdc(long address) implements NativeHandle {}

    record Hbitmap(long address) implements NativeHandle {}

    record BitmapInfoHeader(
            int biSize,
            int biWidth,
            int biHeight,
            short biPlanes,
            short biBitCount,
            int biCompression,
            int biSizeImage,
            int biXPelsPerMeter,
            int biYPelsPerMeter,
            int biClrUsed,
            int biClrImportant) {}

    record BitmapInfo(BitmapInfoHeader bmiHeader, int bmiColors) {
        /** Four bytes a pixel. A negative height puts the top row first. */
        public static BitmapInfo topDown(Size size) {
            int bytes = NativeLayouts.sizeOf(BitmapInfoHeader.class);
            return new BitmapInfo(
                    new BitmapInfoHeader(
                            bytes, size.width(), -size.height(), (short) 1, (short) 32, BI_RGB, 0, 0, 0, 0, 0),
                    0);
        }
    }

    Hdc CreateCompatibleDC(Hdc like);

    boolean DeleteDC(Hdc context);

    Hbitmap CreateDIBSection(
            Hdc context,
            NativeRef<BitmapInfo> info,
            int usage,
            NativeRef<NativePointer> bits,
            @Nullable KernelHandle section,
            int offset);

    Hbitmap SelectObject(Hdc context, Hbitmap object);

    boolean DeleteObject(Hbitmap object);

    boolean BitBlt(Hdc to, int x, int y, int width, int height, Hdc from, int fromX, int fromY, int operation);

    boolean GdiFlush();
}
