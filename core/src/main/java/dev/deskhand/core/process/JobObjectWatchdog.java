package dev.deskhand.core.process;

import static dev.deskhand.core.process.bindings.Kernel32Jobs.JOB_API;

import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.process.bindings.Kernel32Jobs;
import dev.deskhand.core.process.bindings.Kernel32Jobs.ExtendedLimitInformation;
import dev.deskhand.core.process.bindings.Kernel32Jobs.JobHandle;
import dev.deskhand.core.process.bindings.Kernel32Jobs.ProcessObject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Puts each child in a Windows job object, which ends it and its descendants when our handle on the job closes. */
final class JobObjectWatchdog implements ProcessWatchdog {
    private final Map<Long, JobHandle> jobs = new ConcurrentHashMap<>();

    @Override
    public void watch(long pid) {
        JobHandle job = JOB_API.CreateJobObjectW(null, null);
        jobs.put(pid, job);
        var limits = NativeRef.to(new ExtendedLimitInformation(Kernel32Jobs.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE));
        int bytes = NativeLayouts.sizeOf(ExtendedLimitInformation.class);
        JOB_API.SetInformationJobObject(job, Kernel32Jobs.JobObjectExtendedLimitInformation, limits, bytes);
        assign(job, pid);
        // Java cannot start a process suspended, so it may have had children before it joined.
        ProcessHandle.of(pid).ifPresent(process -> process.descendants().forEach(early -> assign(job, early.pid())));
    }

    @Override
    public void finish(long pid) {
        JobHandle job = jobs.remove(pid);
        if (job != null) {
            JOB_API.CloseHandle(job);
        }
    }

    @Override
    public void close() {
        jobs.keySet().forEach(this::finish);
    }

    private void assign(JobHandle job, long pid) {
        int access = Kernel32Jobs.PROCESS_SET_QUOTA | Kernel32Jobs.PROCESS_TERMINATE;
        ProcessObject process = JOB_API.OpenProcess(access, false, (int) pid);
        if (!process.isNull()) {
            if (!JOB_API.AssignProcessToJobObject(job, process)) {
                LoggerFactory.getLogger(JobObjectWatchdog.class).debug("Process {} joined no job", pid);
            }
            JOB_API.CloseHandle(process);
        }
    }
}
