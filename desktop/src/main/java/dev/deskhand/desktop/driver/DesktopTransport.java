package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import java.util.function.LongSupplier;

/**
 * What differs between a desktop on this machine and one behind a connection.
 *
 * @param mutationsSent grows with each change sent over a connection, so that losing it after one is not taken to mean
 *     that nothing happened
 */
public record DesktopTransport(Performer performer, ProcessTree processes, LongSupplier mutationsSent) {
    public static final DesktopTransport LOCAL = stepwise(() -> 0);

    /** Carries out an action: here step by step, or at the far end in one request. */
    public interface Performer {
        void perform(InputAction action, Desktop desktop, Deadline deadline);
    }

    /** The processes of the machine whose ids windows have. */
    public interface ProcessTree {
        /** Whether a process is the other, or was started by it. */
        boolean descends(long pid, long ancestor, Deadline deadline);
    }

    /** For a connection that carries single steps, and knows nothing of actions or processes. */
    public static DesktopTransport stepwise(LongSupplier mutationsSent) {
        return new DesktopTransport(
                InputAction::performOn, (pid, ancestor, _) -> descendsHere(pid, ancestor), mutationsSent);
    }

    private static boolean descendsHere(long pid, long ancestor) {
        return pid > 0
                && (pid == ancestor
                        || ProcessHandle.of(pid)
                                .flatMap(ProcessHandle::parent)
                                .filter(parent -> descendsHere(parent.pid(), ancestor))
                                .isPresent());
    }
}
