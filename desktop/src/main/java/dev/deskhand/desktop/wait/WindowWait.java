package dev.deskhand.desktop.wait;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.reading.TextSearch;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Waits for a window, by its title. */
public record WindowWait(Windows windows, Deadline patience, Deadline deadline) {
    /** Not every program announces each change of its title. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(250);

    /** Also ends the watch that a system without events keeps up by polling. */
    private static final Duration ONE_LOOK = Duration.ofSeconds(10);

    private static final Duration FILLING = Duration.ofMillis(800);
    private static final int MOST_NAMED = 6;

    public Result await(String title, Predicate<Window> inScope, boolean gone) {
        Pattern sought = TextSearch.patternOf(title);
        while (true) {
            CompletableFuture<?> change = windows.nextChange(deadline.within(ONE_LOOK));
            WindowList all = windows.list(deadline);
            Optional<Window> match = all.windows().stream()
                    .filter(window -> inScope.test(window)
                            && sought.matcher(window.title()).find())
                    .min(Comparator.comparing(window -> !window.title().equalsIgnoreCase(title)));
            Optional<Omission> unlisted = all.omission().map(note -> Omission.unread(note, ""));
            if (gone && match.isEmpty()) {
                return Result.of("No window has that title.").with("gone", true).omitting(unlisted);
            }
            Optional<Window> ready = gone ? Optional.empty() : match.flatMap(this::onceFilled);
            if (ready.isPresent()) {
                Window window = ready.get();
                return Result.of("Window " + window.id() + " " + titleOf(window) + " is open"
                                + (window.focused() ? ", with the focus." : ", without the focus."))
                        .with("window_id", window.id())
                        .with("pid", window.pid());
            } else if (patience.expired()) {
                Failure timeout = WaitTimeouts.after(
                        patience,
                        match.map(window -> "window " + window.id() + " " + titleOf(window)
                                        + (gone ? " is still open" : " is only a splash screen"))
                                .orElseGet(() -> "no window has that title; " + others(all)));
                throw all.omission().map(timeout::noting).orElse(timeout);
            }
            var _ = patience.within(LOOK_AGAIN).completes(change);
        }
    }

    /** The next step is likely to type into it, which its program must be ready for. */
    private Optional<Window> onceFilled(Window window) {
        ProgramStatus status = windows.awaitProgram(window.id(), FILLING, patience.remaining(), deadline);
        return status.state() == ProgramStatus.State.UNKNOWN
                ? Optional.of(window)
                : Optional.ofNullable(status.window()).filter(_ -> status.splash() != ProgramStatus.Splash.YES);
    }

    private static String others(WindowList all) {
        String titles = all.windows().stream()
                .limit(MOST_NAMED)
                .map(WindowWait::titleOf)
                .collect(Collectors.joining(", "));
        return titles.isEmpty() ? "there are none" : "on top are " + titles;
    }

    private static String titleOf(Window window) {
        return Texts.quote(window.title(), 100);
    }
}
