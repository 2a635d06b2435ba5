package dev.deskhand.drivers.common;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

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

    /** Waits until the window meets the condition or has gone, or patience ends. */
    default void await(long id, Duration patience, Predicate<Window> done, Deadline deadline) {
        Polling.until(patience, deadline, () -> find(id, deadline).stream().allMatch(done));
    }
}
