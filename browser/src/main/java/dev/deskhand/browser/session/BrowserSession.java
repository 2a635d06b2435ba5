package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one caller has of the browser. It outlives any one browser, so that it can tell what was lost. */
public final class BrowserSession {
    private static final int MOST_NOTES = 20;

    private final Caller caller;
    private final BrowserLauncher launcher;
    private final OutputFolders outputs;
    private final SecretMask mask = new SecretMask();
    private final AtomicLong refCounter = new AtomicLong();
    private final BlockingQueue<Supplier<String>> notes = new ArrayBlockingQueue<>(MOST_NOTES);
    private final AtomicInteger calls = new AtomicInteger();
    private final Object lifecycle = new Object();
    private final RequestGate gate = new RequestGate(this::policy);
    private volatile BrowserPolicy policy;
    private volatile @Nullable RunningBrowser browser;
    private volatile long lastUsedNanos = System.nanoTime();
    private volatile boolean suspect;
    private volatile boolean released;
    private volatile boolean pagesLost;

    /** What the browser that was lost had been started with. */
    private LaunchOptions lost = LaunchOptions.ANY;

    BrowserSession(Call call, BrowserLauncher launcher, OutputFolders outputs) {
        caller = call.caller();
        this.launcher = launcher;
        this.outputs = outputs;
        policy = new BrowserPolicy(call.settings(BrowserSettings.SECTION), caller);
        policy.addSecretsTo(mask);
    }

    /** Runs one call, under the configuration as it is now. */
    public Result serve(Call call, Supplier<Result> work) {
        BrowserSettings settings = call.settings(BrowserSettings.SECTION);
        if (!settings.equals(policy.settings())) {
            BrowserSettings earlier = policy.settings();
            if (browser != null
                    && !(Objects.equals(settings.proxy(), earlier.proxy())
                            && settings.proxyBypass().equals(earlier.proxyBypass()))) {
                note(() -> "The proxy setting has changed, and counts only once browse_close has ended this browser.");
            }
            policy = new BrowserPolicy(settings, caller);
            policy.addSecretsTo(mask);
        }
        calls.incrementAndGet();
        try {
            Result result = work.get();
            suspect |= result.failedWith(Code.TIMEOUT);
            return result;
        } finally {
            lastUsedNanos = System.nanoTime();
            calls.decrementAndGet();
        }
    }

    /** The running browser, or one started with these options. */
    public RunningBrowser browser(LaunchOptions options, Call call) {
        synchronized (lifecycle) {
            RunningBrowser found = living(call.deadline()).orElse(null);
            if (found == null) {
                boolean asBefore = options.metBy(lost) && !lost.equals(LaunchOptions.ANY);
                return start(
                        asBefore ? lost : options.under(new InstalledBrowsers(policy.settings(), caller.folders())),
                        call);
            } else if (options.kind() != null
                    && options.kind() != found.options().kind()) {
                // What is checked in one browser must never be taken for the other's.
                throw Failure.invalid(
                        found.options().kind() + " is running, and a caller has one browser at a time",
                        "end it with browse_close, then open " + options.kind());
            } else if (!options.metBy(found.options())) {
                note(() -> "The browser was already running, so its launch options stay as they were;"
                        + " browse_close ends it.");
            }
            found.engine().enforce(gate, call.deadline());
            return found;
        }
    }

    /** The browser, after a check that it still works. */
    public Optional<RunningBrowser> living(Deadline deadline) {
        synchronized (lifecycle) {
            RunningBrowser found = browser;
            if (found != null && (!found.engine().running() || (suspect && !found.answers(deadline)))) {
                lose(found, "The browser " + (found.engine().running() ? "stopped answering" : "had ended"));
            }
            suspect = false;
            return Optional.ofNullable(browser);
        }
    }

    /** The browser as far as is known, without waiting for anything. */
    public Optional<RunningBrowser> current() {
        return Optional.ofNullable(browser).filter(found -> found.engine().running());
    }

    private RunningBrowser start(LaunchOptions options, Call call) {
        if (released) {
            throw BrowserFailures.closed("this caller has left");
        }
        lost = LaunchOptions.ANY;
        RunningBrowser started = launcher.start(options, this, call);
        try {
            started.engine().enforce(gate, call.deadline());
            started.restoreLogins(call.deadline());
        } catch (RuntimeException e) {
            started.close();
            throw e;
        }
        browser = started;
        return started;
    }

    private void lose(RunningBrowser gone, String how) {
        browser = null;
        lost = gone.options();
        pagesLost |= !gone.pages().all().isEmpty();
        gone.close();
        boolean cookiesKept = gone.attached() || lost.profile() != null;
        note(() -> how + ", so its state was lost: pages" + (cookiesKept ? " and refs." : ", refs and cookies."));
    }

    void closeIfIdle() {
        if (browser != null && isIdle()) {
            synchronized (lifecycle) {
                RunningBrowser found = browser;
                if (found != null && isIdle()) {
                    lose(found, "The idle browser was closed");
                }
            }
        }
    }

    private boolean isIdle() {
        return calls.get() == 0
                && (System.nanoTime() - lastUsedNanos) / 1_000_000
                        > policy.settings().idleTimeoutMs();
    }

    public void closeBrowser() {
        synchronized (lifecycle) {
            try {
                Optional.ofNullable(browser).ifPresent(RunningBrowser::close);
            } finally {
                browser = null;
                lost = LaunchOptions.ANY;
                pagesLost = false;
                gate.reset();
            }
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

    /** The pages of the browser that was running when last seen. */
    public List<OpenPage> pages() {
        return current().map(running -> running.pages().all()).orElse(List.of());
    }

    public Optional<OpenPage> activePage() {
        return current().flatMap(running -> running.pages().active());
    }

    public Caller caller() {
        return caller;
    }

    public BrowserPolicy policy() {
        return policy;
    }

    public RequestGate gate() {
        return gate;
    }

    public SecretMask mask() {
        return mask;
    }

    public OutputFolders outputs() {
        return outputs;
    }

    AtomicLong refCounter() {
        return refCounter;
    }
}
