package dev.deskhand.core.process;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Puts each child in a Windows job object, which ends it and its descendants when our handle on the job closes. */
final class JobObjectWatchdog implements ProcessWatchdog {
    private static final int EXTENDED_LIMIT_INFORMATION = 9;
    private static final int INFORMATION_BYTES = 144;
    private static final int LIMIT_FLAGS = 16;
    private static final int KILL_ON_JOB_CLOSE = 0x2000;
    private static final int SET_QUOTA_AND_TERMINATE = 0x101;

    private final SymbolLookup kernel = SymbolLookup.libraryLookup("kernel32", Arena.global());

    /** Each of these functions takes at most four integers, in registers. */
    private final MethodHandle shape = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private final Map<Long, Long> jobs = new ConcurrentHashMap<>();

    @Override
    public void watch(long pid) {
        long job = call("CreateJobObjectW");
        jobs.put(pid, job);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment limits = arena.allocate(INFORMATION_BYTES, Long.BYTES);
            limits.set(JAVA_INT, LIMIT_FLAGS, KILL_ON_JOB_CLOSE);
            call("SetInformationJobObject", job, EXTENDED_LIMIT_INFORMATION, limits.address(), INFORMATION_BYTES);
        }
        assign(job, pid);
        // Java cannot start a process suspended, so it may have had children before it joined.
        ProcessHandle.of(pid).ifPresent(process -> process.descendants().forEach(early -> assign(job, early.pid())));
    }

    @Override
    public void finish(long pid) {
        Long job = jobs.remove(pid);
        if (job != null) {
            call("CloseHandle", job);
        }
    }

    @Override
    public void close() {
        jobs.keySet().forEach(this::finish);
    }

    private void assign(long job, long pid) {
        long process = call("OpenProcess", SET_QUOTA_AND_TERMINATE, 0, pid);
        if (process != 0) {
            if ((int) call("AssignProcessToJobObject", job, process) == 0) {
                LoggerFactory.getLogger(JobObjectWatchdog.class).debug("Process {} joined no job", pid);
            }
            call("CloseHandle", process);
        }
    }

    private long call(String function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, 4);
        try {
            return (long) shape.invokeExact(kernel.findOrThrow(function), a[0], a[1], a[2], a[3]);
        } catch (Throwable e) {
            throw new IllegalStateException(function + " failed", e);
        }
    }
}
