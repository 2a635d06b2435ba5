package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Failures;
import dev.deskhand.browser.guard.BrowserSettings;
import dev.deskhand.browser.guard.Guard;
import dev.deskhand.browser.guard.Mask;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.storage.Outputs;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one caller has of the browser. It outlives any one browser, so that it can tell what was lost. */
public final class Session {
    private static final int MOST_NOTES = 20;

    private final Caller caller;
    private final Launcher launcher;
    private final Outputs outputs;
    private final Mask mask = new Mask();
    private final AtomicLong refCounter = new AtomicLong();
    private final BlockingQueue<Supplier<String>> notes = new ArrayBlockingQueue<>(MOST_NOTES);
    private final AtomicInteger calls = new AtomicInteger();
    private final Object lifecycle = new Object();
    private volatile Guard guard;
    private volatile @Nullable Browser browser;
    private volatile long lastUsedNanos = System.nanoTime();
    private volatile boolean suspect;
    private volatile boolean released;
    private volatile boolean pagesLost;

    /** What the browser that was lost had been started with. */
    private Wish lost = Wish.ANY;

    Session(Call call, Launcher launcher, Outputs outputs) {
        caller = call.caller();
        this.launcher = launcher;
        this.outputs = outputs;
        guard = new Guard(call.settings(BrowserSettings.SECTION), caller);
        guard.addSecretsTo(mask);
    }

    /** Runs one call, under the configuration as it is now. */
    public Result serve(Call call, Supplier<Result> work) {
        BrowserSettings settings = call.settings(BrowserSettings.SECTION);
        if (!settings.equals(guard.settings())) {
            guard = new Guard(settings, caller);
            guard.addSecretsTo(mask);
        }
        calls.incrementAndGet();
        try {
            Result result = work.get();
            suspect |= Code.TIMEOUT.wireName().equals(result.metadata().get("code"));
            return result;
        } finally {
            lastUsedNanos = System.nanoTime();
            calls.decrementAndGet();
        }
    }

    /** The running browser, or one started for the wish. */
    public Browser browser(Wish wish, Call call) {
        synchronized (lifecycle) {
            Browser found = living(call.deadline()).orElse(null);
            if (found == null) {
                return start(wish.metBy(lost) && !lost.equals(Wish.ANY) ? lost : wish.under(guard.settings()), call);
            } else if (!wish.metBy(found.wish())) {
                note(
                        () ->
                                "The browser was already running, so its launch options stay as they were; browse_close ends it.");
            }
            found.engine().enforce(guard, call.deadline());
            return found;
        }
    }

    /** The browser, after a check that it still works. */
    public Optional<Browser> living(Deadline deadline) {
        synchronized (lifecycle) {
            Browser found = browser;
            if (found != null && (!found.engine().running() || (suspect && !found.answers(deadline)))) {
                lose(found, "The browser " + (found.engine().running() ? "stopped answering" : "had ended"));
            }
            suspect = false;
            return Optional.ofNullable(browser);
        }
    }

    /** The browser as far as is known, without waiting for anything. */
    public Optional<Browser> current() {
        return Optional.ofNullable(browser).filter(found -> found.engine().running());
    }

    private Browser start(Wish wish, Call call) {
        if (released) {
            throw Failures.closed("this caller has left");
        }
        lost = Wish.ANY;
        Browser started = launcher.start(wish, this, call);
        try {
            started.engine().enforce(guard, call.deadline());
            started.restoreLogins(call.deadline());
        } catch (RuntimeException e) {
            started.close();
            throw e;
        }
        browser = started;
        return started;
    }

    private void lose(Browser gone, String how) {
        browser = null;
        lost = gone.wish();
        pagesLost |= !gone.pages().all().isEmpty();
        gone.close();
        boolean cookiesKept = gone.attached() || lost.profile() != null;
        note(() -> how + ", so its state was lost: pages" + (cookiesKept ? " and refs." : ", refs and cookies."));
    }

    void closeIfIdle() {
        if (browser != null && isIdle()) {
            synchronized (lifecycle) {
                Browser found = browser;
                if (found != null && isIdle()) {
                    lose(found, "The idle browser was closed");
                }
            }
        }
    }

    private boolean isIdle() {
        return calls.get() == 0
                && (System.nanoTime() - lastUsedNanos) / 1_000_000
                        > guard.settings().idleTimeoutMs();
    }

    public void closeBrowser() {
        synchronized (lifecycle) {
            Optional.ofNullable(browser).ifPresent(Browser::close);
            browser = null;
            lost = Wish.ANY;
            pagesLost = false;
        }
    }

    void release() {
        released = true;
        closeBrowser();
    }

    /** Whether a page went without the caller's asking, and none has been opened or closed since. */
    public boolean pagesLost() {
        return pagesLost;
    }

    void pagesLost(boolean so) {
        pagesLost = so;
    }

    /** Adds a sentence to the next reply. It is worded only then, and may turn out empty. */
    public void note(Supplier<String> sentence) {
        while (!notes.offer(sentence)) {
            notes.poll();
        }
    }

    public List<String> takeNotes() {
        var taken = new ArrayList<Supplier<String>>();
        notes.drainTo(taken);
        return taken.stream()
                .map(Supplier::get)
                .filter(note -> !note.isEmpty())
                .distinct()
                .toList();
    }

    public Caller caller() {
        return caller;
    }

    public Guard guard() {
        return guard;
    }

    public Mask mask() {
        return mask;
    }

    public Outputs outputs() {
        return outputs;
    }

    AtomicLong refCounter() {
        return refCounter;
    }
}
