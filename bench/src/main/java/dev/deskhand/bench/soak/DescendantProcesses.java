package dev.deskhand.bench.soak;

import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers the runtime's descendants, so that one is still known after its parent has died. */
final class DescendantProcesses {
    private final ProcessHandle runtime;
    private final Path scratchHome;
    private final Set<ProcessHandle> seen = ConcurrentHashMap.newKeySet();

    DescendantProcesses(ProcessHandle runtime, Path scratchHome) {
        this.runtime = runtime;
        this.scratchHome = scratchHome;
    }

    List<ProcessHandle> now() {
        List<ProcessHandle> descendants = runtime.descendants().toList();
        seen.removeIf(process -> !process.isAlive());
        seen.addAll(descendants);
        return descendants;
    }

    /** Those that run outside the runtime's tree. One that left it before it was seen is known by the home it names. */
    List<ProcessHandle> orphans() {
        List<ProcessHandle> descendants = now();
        return ProcessHandle.allProcesses()
                .filter(process -> !process.equals(runtime) && !descendants.contains(process))
                .filter(process -> !ScratchUser.commandLineOf(process).isEmpty())
                .filter(process -> seen.contains(process)
                        || ScratchUser.commandLineOf(process).contains(scratchHome.toString()))
                .toList();
    }

    void killAllSeen() {
        seen.forEach(ProcessHandle::destroyForcibly);
    }
}
