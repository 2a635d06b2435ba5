package dev.deskhand.browser.engine;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Where a tab is and how far it has come. The engine reports; calls read and wait. */
public final class NavigationState {
    /** A page can ask to navigate and then not do so, and nothing tells of that. */
    private static final long REQUEST_NANOS = Duration.ofSeconds(1).toNanos();

    /** Such a request lapses by time alone. */
    private static final Duration RECHECK = Duration.ofMillis(200);

    private final ChangeSignal changed = new ChangeSignal();
    private final Set<LoadState> reached = EnumSet.of(LoadState.COMMIT);
    private String url = "about:blank";
    private @Nullable Integer status;
    private @Nullable Integer comingStatus;
    private @Nullable Long requestedAt;
    private boolean underWay;
    private boolean unreachable;
    private long moves;
    private long documents;
    private long attempts;
    private Cancellation nextStart = new Cancellation();

    public synchronized void requested() {
        requestedAt = System.nanoTime();
    }

    public void started() {
        Cancellation waiting;
        synchronized (this) {
            underWay = true;
            attempts++;
            comingStatus = null;
            waiting = nextStart;
        }
        waiting.cancel(BrowserFailures.destroyed());
        changed.raise();
    }

    public synchronized void answered(int httpStatus) {
        comingStatus = httpStatus;
    }

    public void committed(String address, boolean failed) {
        synchronized (this) {
            documents++;
            status = comingStatus;
            comingStatus = null;
            unreachable = failed;
            reached.retainAll(Set.of(LoadState.COMMIT));
            moved(address);
        }
        stopped();
    }

    /** The URL changed while the document stayed. */
    public synchronized void moved(String address) {
        url = address;
        moves++;
        requestedAt = null;
        changed.raise();
    }

    /** The URL of a tab that was there before us. */
    public synchronized void foundAt(String address) {
        url = address;
    }

    public synchronized void stopped() {
        if (underWay) {
            nextStart = new Cancellation();
        }
        underWay = false;
        requestedAt = null;
        changed.raise();
    }

    public synchronized void reach(LoadState state) {
        reached.add(state);
        changed.raise();
    }

    public synchronized String url() {
        return url;
    }

    public synchronized @Nullable Integer status() {
        return status;
    }

    /** Whether the tab shows the browser's error page in place of its URL. */
    public synchronized boolean unreachable() {
        return unreachable;
    }

    /** Counts new documents and changes of URL within one. */
    public synchronized long moves() {
        return moves;
    }

    public synchronized long documents() {
        return documents;
    }

    /** Counts the navigations that started, whatever became of them. */
    public synchronized long attempts() {
        return attempts;
    }

    public synchronized boolean navigating() {
        return underWay || (requestedAt != null && System.nanoTime() - requestedAt < REQUEST_NANOS);
    }

    public synchronized boolean has(LoadState state) {
        return reached.contains(state) && !navigating();
    }

    /** Cancelled while a navigation is under way, during which the browser holds back questions to the old document. */
    public synchronized Cancellation leaving() {
        return nextStart;
    }

    /** Tells whether the condition on this state came true in time. */
    public boolean until(BooleanSupplier condition, Deadline deadline) {
        return changed.until(condition, RECHECK, deadline);
    }
}
