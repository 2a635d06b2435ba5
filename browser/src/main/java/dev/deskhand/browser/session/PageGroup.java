package dev.deskhand.browser.session;

import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A page and its popups. They may share a thread, so that a dialog in one stops them all, and they share downloads. */
public final class PageGroup {
    private final Set<OpenPage> members = ConcurrentHashMap.newKeySet();
    private final Queue<OpenPage> popups = new ConcurrentLinkedQueue<>();
    private final ChangeSignal changed = new ChangeSignal();
    private final BrowserDownloads downloads;
    private volatile boolean announced;
    private volatile boolean addressed;

    PageGroup(BrowserSession session) {
        downloads = new BrowserDownloads(session);
    }

    public BrowserDownloads downloads() {
        return downloads;
    }

    Set<OpenPage> members() {
        return members;
    }

    void popupAnnounced(boolean blank) {
        addressed = !blank;
        announced = true;
    }

    /** Whether the latest popup was opened with an address, and so is sure to navigate. */
    public boolean popupWillNavigate() {
        return addressed;
    }

    void popupArrived(@Nullable OpenPage page) {
        if (page != null) {
            popups.add(page);
        }
        announced = false;
        changed.raise();
    }

    /** Forgets the popups so far. */
    public void expectNone() {
        popups.clear();
        addressed = false;
        announced = false;
    }

    /** The popups since then, waiting for one that was announced. */
    public List<OpenPage> awaitPopups(Deadline deadline) {
        var _ = changed.until(() -> !announced || !popups.isEmpty(), deadline);
        return List.copyOf(popups);
    }
}
