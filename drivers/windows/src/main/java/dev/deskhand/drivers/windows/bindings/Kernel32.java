package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;

/** Processes and movable memory: {@code winbase.h} and {@code processthreadsapi.h}. */
public interface Kernel32 {
    Kernel32 KERNEL32 = new NativeLibrary("kernel32").bind(Kernel32.class);

    int PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
    int GMEM_MOVEABLE = 2;

    /** {@code HANDLE}. */
    record KernelHandle(long address) implements NativeHandle {}

    record Hglobal(long address) implements NativeHandle {}

    int GetCurrentThreadId();

    KernelHandle OpenProcess(int access, boolean inherit, int pid);

    int GetProcessId(KernelHandle process);

    boolean QueryFullProcessImageNameW(KernelHandle process, int flags, char[] name, NativeRef<Integer> length);

    boolean CloseHandle(KernelHandle handle);

    Hglobal GlobalAlloc(int flags, long bytes);

    long GlobalSize(Hglobal memory);

    NativePointer GlobalLock(Hglobal memory);

    boolean GlobalUnlock(Hglobal memory);

    Hglobal GlobalFree(Hglobal memory);
}
