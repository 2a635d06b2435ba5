package dev.deskhand.core.process.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLayouts.Length;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import org.jspecify.annotations.Nullable;

/** Windows' job objects: {@code jobapi2.h} and {@code winnt.h}. */
public interface Kernel32Jobs {
    Kernel32Jobs JOB_API = new NativeLibrary("kernel32").bind(Kernel32Jobs.class);

    int JobObjectExtendedLimitInformation = 9;
    int JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
    int PROCESS_TERMINATE = 1;
    int PROCESS_SET_QUOTA = 0x100;

    record JobHandle(long address) implements NativeHandle {}

    record ProcessObject(long address) implements NativeHandle {}

    record BasicLimitInformation(
            long perProcessUserTimeLimit,
            long perJobUserTimeLimit,
            int limitFlags,
            long minimumWorkingSetSize,
            long maximumWorkingSetSize,
            int activeProcessLimit,
            long affinity,
            int priorityClass,
            int schedulingClass) {}

    record ExtendedLimitInformation(
            BasicLimitInformation basicLimitInformation,
            @Length(6) long[] ioInfo,
            long processMemoryLimit,
            long jobMemoryLimit,
            long peakProcessMemoryUsed,
            long peakJobMemoryUsed) {
        public ExtendedLimitInformation(int limitFlags) {
            this(new BasicLimitInformation(0, 0, limitFlags, 0, 0, 0, 0, 0, 0), new long[0], 0, 0, 0, 0);
        }
    }

    JobHandle CreateJobObjectW(@Nullable NativePointer security, @Nullable String name);

    boolean SetInformationJobObject(
            JobHandle job, int kind, NativeRef<ExtendedLimitInformation> information, int bytes);

    boolean AssignProcessToJobObject(JobHandle job, ProcessObject process);

    ProcessObject OpenProcess(int access, boolean inherit, int pid);

    boolean CloseHandle(NativeHandle handle);
}
