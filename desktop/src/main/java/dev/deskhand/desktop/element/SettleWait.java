package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Waits until an interface has stopped reacting to an action, going by its events and its drawing. */
public final class SettleWait {
    /** A program that has not stirred by now is taken not to react. */
    private static final Duration FIRST_SIGN = Duration.ofMillis(300);

    /** Longer than the gap between two frames, and far shorter than a caret's blink. */
    private static final Duration QUIET = Duration.ofMillis(60);

    /** How long drawing alone holds the wait: enough for a transition, after which it is taken for a spinner. */
    private static final Duration DRAWING = Duration.ofMillis(400);

    private static final Duration LONGEST = Duration.ofMillis(1200);

    private final Desktop desktop;
    private CompletableFuture<?> event = new CompletableFuture<>();
    private CompletableFuture<?> drawing = new CompletableFuture<>();
    private boolean hearsElements;

    /** Starts listening, which must happen before the action. */
    public SettleWait(Desktop desktop, Deadline deadline) {
        this(desktop, true, deadline);
    }

    private SettleWait(Desktop desktop, boolean hearsElements, Deadline deadline) {
        this.desktop = desktop;
        this.hearsElements = hearsElements;
        listen(deadline);
    }

    /** The same for the screen alone, which costs no program anything. */
    public static SettleWait ofDrawing(Desktop desktop, Deadline deadline) {
        return new SettleWait(desktop, false, deadline);
    }

    /** Waits for what is left of the reaction to an action that ended some time ago. */
    public void awaitRest(Duration ago, Deadline deadline) {
        if (ago.compareTo(LONGEST) < 0) {
            var _ = await(FIRST_SIGN.minus(ago), deadline);
        }
    }

    /** Returns once all is quiet, or has gone on for too long. */
    public void await(Deadline deadline) {
        await(FIRST_SIGN, deadline);
    }

    /** Tells whether anything stirred within {@code firstSign}. */
    boolean await(Duration firstSign, Deadline deadline) {
        Deadline whole = deadline.within(deadline.remaining().dividedBy(2));
        if (!whole.within(firstSign).completes(CompletableFuture.anyOf(event, drawing))) {
            return false;
        }
        whole = whole.within(LONGEST);
        Deadline forDrawing = whole.within(DRAWING);
        CompletableFuture<?> sign;
        do {
            if (event.isDone()) {
                forDrawing = whole.within(DRAWING);
            }
            listen(deadline);
            sign = forDrawing.expired() ? event : CompletableFuture.anyOf(event, drawing);
        } while (!whole.expired() && (whole.within(QUIET).completes(sign) || stirsOnceIdle(sign, whole, deadline)));
        return true;
    }

    /** On a busy machine, a program may be quiet only because it has not had its turn. */
    private boolean stirsOnceIdle(CompletableFuture<?> sign, Deadline patience, Deadline deadline) {
        var _ = Failure.tolerating(() -> desktop.windows().awaitProgram(null, QUIET, patience.remaining(), deadline));
        return sign.isDone();
    }

    private void listen(Deadline deadline) {
        drawing = desktop.screen()
                .damage()
                .<CompletableFuture<?>>map(damage -> damage.next(deadline))
                .orElseGet(CompletableFuture::new);
        try {
            event = hearsElements ? desktop.elements().nextChange(deadline) : event;
        } catch (Failure _) {
            deadline.checkCancelled();
            hearsElements = false;
            event = new CompletableFuture<>();
        }
    }
}
