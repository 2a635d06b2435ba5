package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds the windows whose programs do not answer. */
final class UnresponsiveWindows {
    private static final Duration PATIENCE = Duration.ofMillis(1500);
    private static final int MAX_ASKED = 40;

    private UnresponsiveWindows() {}

    /** All are asked at once. */
    static List<Window> among(List<Window> windows, Desktop desktop, Deadline deadline) {
        Duration patience = deadline.within(deadline.remaining().dividedBy(2))
                .within(PATIENCE)
                .remaining();
        var asked = windows.stream()
                .limit(MAX_ASKED)
                .map(window -> CompletableFuture.supplyAsync(
                        () -> Failure.tolerating(() ->
                                        desktop.windows().awaitProgram(window.id(), Duration.ZERO, patience, deadline))
                                .flatMap(ProgramStatus::unresponsive),
                        Thread::startVirtualThread))
                .toList();
        return asked.stream()
                .flatMap(answer -> deadline.await(answer, "asking the programs").stream())
                .toList();
    }

    /** A call that ran out of time, or found no elements, with the frozen program that may be the reason. */
    static Failure explaining(Failure failure, Desktop desktop, Cancellation cancellation) {
        if ((failure.code() != Code.TIMEOUT && failure.code() != Code.NO_TREE)
                || failure.details().containsKey(ProgramStatus.UNRESPONSIVE_WINDOW)) {
            return failure;
        }
        Deadline look = Deadline.after(PATIENCE, cancellation);
        return Failure.tolerating(() -> among(desktop.windows().list(look).windows(), desktop, look))
                .flatMap(frozen -> frozen.stream().findFirst())
                .map(window -> failure.noting(window.owner() + " is not responding; computer_window kill ends it")
                        .with(ProgramStatus.UNRESPONSIVE_WINDOW, window.id()))
                .orElse(failure);
    }
}
