package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Signal;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A page and its popups. They may share a thread, so that a dialog in one stops them all, and they share downloads. */
public final class Kin {
    private final Set<Page> members = ConcurrentHashMap.newKeySet();
    private final Queue<Page> newcomers = new ConcurrentLinkedQueue<>();
    private final AtomicInteger announced = new AtomicInteger();
    private final Signal changed = new Signal();
    private final Downloads downloads;
    private volatile boolean addressed;

    Kin(Session session) {
        downloads = new Downloads(session);
    }

    public Downloads downloads() {
        return downloads;
    }

    Set<Page> members() {
        return members;
    }

    void popupAnnounced(boolean blank) {
        addressed = !blank;
        announced.set(1);
    }

    /** Whether the latest popup was opened with an address, and so is sure to navigate. */
    public boolean popupWillNavigate() {
        return addressed;
    }

    void popupArrived(@Nullable Page page) {
        if (page != null) {
            newcomers.add(page);
        }
        announced.set(0);
        changed.fire();
    }

    /** Forgets the popups so far. */
    public void expectNone() {
        newcomers.clear();
        addressed = false;
        announced.set(0);
    }

    /** The popups since then, waiting for one that was announced. */
    public List<Page> awaitPopups(Deadline deadline) {
        var _ = changed.until(() -> announced.get() == 0 || !newcomers.isEmpty(), deadline);
        return List.copyOf(newcomers);
    }
}
