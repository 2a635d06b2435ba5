package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The windows of a system that is asked directly: what follows from being able to look at one. */
public interface LocalWindows extends Windows {
    /** The window as it is now; nothing if it is gone. */
    default Optional<Window> find(long id, Deadline deadline) {
        return list(deadline).windows().stream()
                .filter(window -> window.id() == id)
                .findFirst();
    }

    @Override
    default Window get(long id, Deadline deadline) {
        return find(id, deadline).orElseThrow(() -> DriverFailures.noSuchWindow(id));
    }

    /** By looking again and again, which suits any system. One that announces its changes does better. */
    @Override
    default CompletableFuture<?> nextChange(Deadline deadline) {
        return Polling.nextChange(this::list, deadline);
    }

    @Override
    default boolean kill(long id, Deadline deadline) {
        Window window = get(id, deadline);
        ProcessHandle process = ProcessHandle.of(window.pid())
                .filter(_ -> window.pid() > 0)
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED,
                        "this desktop does not tell which process has window " + id,
                        "use the action close, or ask the user to end it"));
        long own = ProcessHandle.current().pid();
        if (DesktopTransport.LOCAL.processes().descends(own, window.pid(), deadline)) {
            throw new Failure(
                    Code.WINDOW_REFUSED,
                    "Deskhand itself runs under " + window.owner() + ", so that was not ended",
                    "ask the user to end it");
        } else if (!process.destroyForcibly()) {
            throw new Failure(
                    Code.PERMISSION_DENIED, window.owner() + " belongs to another user", "ask the user to end it");
        }
        return awaitGone(id, deadline);
    }

    @Override
    default ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        return new ProgramWait(new ProgramProbe.OfList(this), id, work, patience, deadline).run();
    }

    @Override
    default Optional<InputGrab> grab(Deadline deadline) {
        return Optional.empty();
    }

    /** Whether the window of a program that was ended goes in good time. */
    default boolean awaitGone(long id, Deadline deadline) {
        return Polling.until(
                deadline.remaining().dividedBy(2),
                deadline,
                () -> find(id, deadline).isEmpty());
    }

    /** Waits until the window meets the condition or has gone, or patience ends. */
    default void await(long id, Duration patience, Predicate<Window> done, Deadline deadline) {
        Polling.until(patience, deadline, () -> find(id, deadline).stream().allMatch(done));
    }
}
