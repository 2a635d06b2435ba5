package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.SettleWait;
import dev.deskhand.desktop.screenshot.RemoteScreen;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps one session's calls from running ahead of the program that its last action went to. */
final class StepPacing {
    /** The processor time after which a program that answers is taken to be at something else. */
    private static final Duration WORK = Duration.ofMillis(800);

    /** The same for one that never rests, such as a video or a game. */
    private static final Duration RESTLESS_WORK = Duration.ofMillis(10);

    private static final int RESTLESS_AFTER = 2;

    /** For a program that the caller already knows not to answer. */
    private static final Duration SECOND_CHANCE = Duration.ofMillis(300);

    /** What a program gets where it cannot be asked. */
    private static final Duration BLIND_PAUSE = Duration.ofMillis(25);

    private final Desktop desktop;
    private final AtomicLong actions = new AtomicLong();
    private final AtomicLong handled = new AtomicLong();
    private final AtomicReference<@Nullable CompletableFuture<Optional<SettleWait>>> drawing = new AtomicReference<>();
    private volatile long activeAtNanos;
    private volatile boolean named;
    private volatile Restless restless = new Restless(0, 0);

    /** How often in a row a window's program was left working. */
    private record Restless(long window, int times) {}

    private StepPacing(Desktop desktop) {
        this.desktop = desktop;
    }

    static StepPacing of(DesktopSession session) {
        return session.attachment(StepPacing.class, () -> new StepPacing(session.desktop()));
    }

    /** Runs an action, for which later calls will wait. */
    Result track(Supplier<Result> action, Deadline deadline) {
        Supplier<Optional<SettleWait>> listen = () -> Failure.tolerating(() -> SettleWait.ofDrawing(desktop, deadline));
        // Far away, that would put a round trip before each action. Missing the first drawing only lengthens a wait.
        drawing.set(
                Failure.tolerating(desktop::screen).orElse(null) instanceof RemoteScreen
                        ? CompletableFuture.supplyAsync(listen, Thread::startVirtualThread)
                                .exceptionally(_ -> Optional.empty())
                        : CompletableFuture.completedFuture(listen.get()));
        try {
            return action.get();
        } finally {
            activeAtNanos = System.nanoTime();
            actions.incrementAndGet();
        }
    }

    /** Throws, the first time, if the last action stays unhandled. After that the caller may turn to other programs. */
    void beforeAction(Deadline deadline) {
        boolean knownBefore = named;
        Optional<Window> silent = catchUp(deadline.remaining().multipliedBy(4).dividedBy(5), deadline);
        if (silent.isPresent() && !knownBefore) {
            throw ProgramStatus.notResponding(silent.get(), " since the last action, so this one was not begun");
        }
    }

    /** A read goes ahead in any case, and says that it may be too early. */
    Optional<Omission> beforeRead(Deadline deadline) {
        return catchUp(deadline.remaining().dividedBy(2), deadline)
                .map(window -> new Omission(
                        Omission.Kind.UNOBSERVED,
                        window.owner() + " is not responding, and may not have handled the last action",
                        "computer_wait idle waits for it"));
    }

    /** Waits until what the last action set off is on the screen, unless that was long ago. */
    void awaitDrawing(Deadline deadline) {
        CompletableFuture<Optional<SettleWait>> listening = drawing.getAndSet(null);
        if (listening != null && !named) {
            deadline.await(listening, "listening for drawing")
                    .ifPresent(since -> since.awaitRest(sinceActive(), deadline));
        }
    }

    private Optional<Window> catchUp(Duration patience, Deadline deadline) {
        long action = actions.get();
        if (action == handled.get()) {
            return Optional.empty();
        }
        Duration work = restless.times() >= RESTLESS_AFTER ? RESTLESS_WORK : WORK;
        Duration longest = named ? Collections.min(List.of(patience, SECOND_CHANCE)) : patience;
        long start = System.nanoTime();
        // Whatever keeps the desktop from answering is reported by the call itself.
        ProgramStatus status = Failure.tolerating(() -> desktop.windows().awaitProgram(null, work, longest, deadline))
                .orElse(ProgramStatus.UNKNOWN);
        if (status.state() == ProgramStatus.State.UNKNOWN) {
            deadline.idle(BLIND_PAUSE.minus(sinceActive()));
        } else if (System.nanoTime() - start > 2 * BLIND_PAUSE.toNanos()) {
            activeAtNanos = System.nanoTime();
        }
        long window = status.window() == null ? 0 : status.window().id();
        int before = restless.window() == window ? restless.times() : 0;
        restless = new Restless(window, status.state() == ProgramStatus.State.WORKING ? before + 1 : 0);
        named = status.unresponsive().isPresent();
        if (!named) {
            handled.accumulateAndGet(action, Math::max);
        }
        return status.unresponsive();
    }

    private Duration sinceActive() {
        return Duration.ofNanos(System.nanoTime() - activeAtNanos);
    }
}
