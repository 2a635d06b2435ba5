package dev.deskhand.iii.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Counts the uses of the real desktop's pointer and keys, by any session, since each ends every ref. */
public final class NativeGestures {
    private static final Set<Code> REFUSALS = Set.of(Code.POLICY_DENIED, Code.PAUSED, Code.TAKEN_OVER);

    private int underWay;
    private long made;

    /** A gesture that fails counts too, unless it was refused before any of it was sent. */
    public void making(Runnable gesture) {
        count(1, 0);
        boolean refused = false;
        try {
            gesture.run();
        } catch (Failure failure) {
            refused = REFUSALS.contains(failure.code()) && failure.sent() != Failure.Sent.SOMETHING;
            throw failure;
        } finally {
            count(-1, refused ? 0 : 1);
        }
    }

    /** Tells, whenever it is asked, whether a gesture has been made since now or is under way. */
    public synchronized BooleanSupplier watch() {
        long before = made;
        return () -> anySince(before);
    }

    private synchronized boolean anySince(long before) {
        return underWay > 0 || made != before;
    }

    private synchronized void count(int begun, int finished) {
        underWay += begun;
        made += finished;
    }
}
