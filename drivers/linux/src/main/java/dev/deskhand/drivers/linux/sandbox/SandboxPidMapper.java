package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.process.ProcessLiveness;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;

/** Turns a sandbox's process ids into the host's; 0 for one that names no process in it. */
final class SandboxPidMapper implements LongUnaryOperator {
    private final ProcessHandle init;
    private final int depth;
    private final Map<Long, ProcessHandle> known = new ConcurrentHashMap<>();

    SandboxPidMapper(ProcessHandle init) {
        this.init = init;
        depth = Math.max(1, namesOf(init).size() - 1);
    }

    @Override
    public long applyAsLong(long inner) {
        ProcessHandle process = known.get(inner);
        if (process == null || !process.isAlive()) {
            known.values().removeIf(other -> !other.isAlive());
            init.descendants().filter(other -> !known.containsValue(other)).forEach(other -> {
                List<String> names = namesOf(other);
                if (names.size() > depth) {
                    known.put(Long.parseLong(names.get(depth)), other);
                }
            });
            process = known.get(inner);
        }
        return process == null ? 0 : process.pid();
    }

    /** Its id in each namespace, from ours inwards. */
    private static List<String> namesOf(ProcessHandle process) {
        return ProcessLiveness.status(process.pid()).stream()
                .filter(line -> line.startsWith("NSpid:"))
                .flatMap(line -> Arrays.stream(line.split("\t")).skip(1))
                .toList();
    }
}
