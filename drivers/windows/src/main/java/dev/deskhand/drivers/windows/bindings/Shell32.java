package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import org.jspecify.annotations.Nullable;

/** Opening files and programs: {@code shellapi.h}. */
public interface Shell32 {
    Shell32 SHELL32 = new NativeLibrary("shell32").bind(Shell32.class);

    int SEE_MASK_NOCLOSEPROCESS = 0x40;
    int SEE_MASK_NOASYNC = 0x100;
    int SEE_MASK_FLAG_NO_UI = 0x400;

    /** After a failure, {@code hInstApp} is the number of the error. */
    record ShellExecuteInfo(
            int cbSize,
            int fMask,
            @Nullable Hwnd hwnd,
            @Nullable String lpVerb,
            @Nullable String lpFile,
            @Nullable String lpParameters,
            @Nullable String lpDirectory,
            int nShow,
            long hInstApp,
            @Nullable NativePointer lpIDList,
            @Nullable String lpClass,
            @Nullable NativePointer hkeyClass,
            int dwHotKey,
            @Nullable NativePointer hIcon,
            KernelHandle hProcess) {
        public ShellExecuteInfo(int mask, String file, String directory, int show) {
            this(
                    NativeLayouts.sizeOf(ShellExecuteInfo.class),
                    mask,
                    null,
                    null,
                    file,
                    null,
                    directory,
                    show,
                    0,
                    null,
                    null,
                    null,
                    0,
                    null,
                    new KernelHandle(0));
        }
    }

    boolean ShellExecuteExW(NativeRef<ShellExecuteInfo> info);
}
