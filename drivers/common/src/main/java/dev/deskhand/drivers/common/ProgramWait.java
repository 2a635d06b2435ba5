package dev.deskhand.drivers.common;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.ProgramStatus.State;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.ProgramProbe.Answer;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One wait for a program to handle what it was sent. The answer to a ping shows only that the events were read: programs
 * put the work off until their queue is empty, or hand it to a thread. So it must also be seen asleep.
 */
public final class ProgramWait {
    /** Two looks this far apart let a program's shortest timers fire in between. */
    private static final Duration REST = Duration.ofMillis(5);

    private static final Duration LOOK_AGAIN = Duration.ofMillis(2);

    /** A long task that a ping had to wait for leaves the time for what follows from it. */
    private static final Duration MOST_COUNTED = Duration.ofMillis(30);

    /** On a loaded machine, processor time takes longer to use up. This many times as long is waited for at most. */
    private static final int SLOWEST = 8;

    private final ProgramProbe probe;
    private final @Nullable Long id;
    private final Deadline patience;
    private final Deadline deadline;
    private Duration workLeft;
    private @Nullable ProcessActivity last;

    /** The arguments are those of {@link Windows#awaitProgram}. */
    public ProgramWait(ProgramProbe probe, @Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        this.probe = probe;
        this.id = id;
        this.patience = deadline.within(patience);
        this.deadline = deadline;
        workLeft = work;
    }

    public ProgramStatus run() {
        boolean answerSuffices = workLeft.isZero();
        Duration longestWork = workLeft.multipliedBy(SLOWEST);
        Deadline working = null;
        Long resting = null;
        while (true) {
            Window window = (id == null ? probe.focused(deadline) : probe.find(id, deadline)).orElse(null);
            State state = window == null ? State.IDLE : look(window, answerSuffices);
            long which = window == null ? 0 : window.id();
            if (working == null && state == State.WORKING) {
                // What follows the wait needs time too.
                working = patience.within(deadline.remaining().dividedBy(2)).within(longestWork);
            }
            boolean over = switch (state) {
                case UNKNOWN -> true;
                case UNRESPONSIVE -> patience.expired();
                case WORKING ->
                    !workLeft.isPositive() || requireNonNull(working).expired();
                case IDLE -> answerSuffices || Objects.equals(resting, which) || patience.expired();
            };
            if (over) {
                return new ProgramStatus(state, window, ProgramStatus.Splash.NO);
            }
            resting = state == State.IDLE ? which : null;
            patience.idle(state == State.IDLE ? REST : LOOK_AGAIN);
        }
    }

    private State look(Window window, boolean answerSuffices) {
        // The last look still gets a fair chance to be answered.
        Answer answer = probe.ping(window, patience.remaining().plus(Duration.ofMillis(100)), deadline);
        if (answer != Answer.CANNOT_ASK && (answerSuffices || answer == Answer.MISSING)) {
            return answer == Answer.GIVEN ? State.WORKING : State.UNRESPONSIVE;
        } else if (answer == Answer.GIVEN) {
            // It has yet to get back to sleep after answering.
            deadline.idle(Duration.ofNanos(300_000));
        }
        ProcessActivity before = ProcessActivity.of(window.pid());
        if (!before.known()) {
            return answer == Answer.GIVEN ? State.IDLE : State.UNKNOWN;
        } else if (before.stopped()) {
            return State.UNRESPONSIVE;
        }
        count(before);
        if (before.running() || answerSuffices) {
            return State.WORKING;
        }
        // One that sleeps only until the window system answers it wakes now.
        probe.flush(deadline);
        return ProcessActivity.of(window.pid()).sleptSince(before) ? State.IDLE : State.WORKING;
    }

    private void count(ProcessActivity now) {
        Duration used = last == null ? Duration.ZERO : now.used().minus(last.used());
        workLeft = workLeft.minus(Duration.ofMillis(Math.clamp(used.toMillis(), 0, MOST_COUNTED.toMillis())));
        last = now;
    }
}
