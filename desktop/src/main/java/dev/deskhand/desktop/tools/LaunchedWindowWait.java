package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Waits for the window of a program that is about to be launched, and mistakes no other program's window for it.
 *
 * @param before listed before the program is started
 */
record LaunchedWindowWait(Desktop desktop, String name, WindowList before, Deadline deadline) {
    /** How long a running instance gets to open a window after the launched process has handed over to it. */
    private static final Duration HANDOVER = Duration.ofSeconds(3);

    /** How long a window is awaited on a desktop that may be unable to list it. */
    private static final Duration UNLISTED = Duration.ofSeconds(15);

    record Found(Window window, boolean isNew) {}

    /** Nothing if no window has come that this desktop can list, although another may have. */
    Optional<Found> await(AppLauncher.Started started) {
        Windows windows = desktop.windows();
        DesktopTransport.ProcessTree processes = desktop.transport().processes();
        boolean listsAll = before.omission().isEmpty();
        Deadline limit = listsAll
                ? deadline
                : deadline.within(UNLISTED).within(deadline.remaining().dividedBy(2));
        CompletableFuture<?> handedOver = started.exit()
                .thenApplyAsync(
                        exit -> exit, CompletableFuture.delayedExecutor(HANDOVER.toMillis(), TimeUnit.MILLISECONDS));
        while (true) {
            CompletableFuture<?> change = windows.nextChange(deadline);
            boolean exited = started.exit().isDone();
            boolean late = handedOver.isDone();
            List<Window> now = windows.list(deadline).windows();
            List<Window> fresh = now.stream()
                    .filter(window -> window.visible() && !before.has(window.id()))
                    .toList();
            Optional<Window> own = fresh.stream()
                    .filter(window -> processes.descends(window.pid(), started.pid(), deadline) || isNamed(window))
                    .findFirst();
            if (own.isPresent()) {
                return Optional.of(new Found(own.get(), true));
            } else if (exited && started.exit().join().code() != 0) {
                throw failed(started.exit().join());
            }
            Optional<Window> running = now.stream().filter(this::isNamed).findFirst();
            if (late && running.isPresent()) {
                return Optional.of(new Found(running.get(), false));
            } else if (late && !fresh.isEmpty()) {
                throw unsure(fresh.getFirst());
            }
            CompletableFuture<?> woken =
                    late ? change : CompletableFuture.anyOf(change, exited ? handedOver : started.exit());
            if (!limit.completes(woken)) {
                if (fresh.isEmpty() && !listsAll) {
                    return Optional.empty();
                }
                throw fresh.isEmpty() ? windowless(started) : unsure(fresh.getFirst());
            }
        }
    }

    private boolean isNamed(Window window) {
        String program = fold(name.substring(name.lastIndexOf('/') + 1));
        String owner = fold(window.app());
        return Math.min(program.length(), owner.length()) >= 3 && (owner.contains(program) || program.contains(owner));
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private Failure failed(AppLauncher.Exit exit) {
        return new Failure(
                Code.LAUNCH_FAILED,
                Texts.quote(name) + " ended with code " + exit.code() + " before showing a window"
                        + (exit.errors().isBlank() ? "" : ", saying " + Texts.quote(exit.errors(), 500)),
                "check its name and arguments");
    }

    private Failure unsure(Window window) {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                Texts.quote(name) + " was started and window " + window.id() + " " + WindowTools.titleOf(window)
                        + " appeared, but nothing ties the two together",
                "look at that window before launching again");
    }

    private Failure windowless(AppLauncher.Started started) {
        String state = started.exit().isDone() ? "ran to its end" : "is running as pid " + started.pid();
        return new Failure(
                        Code.TIMEOUT,
                        Texts.quote(name) + " " + state + " but has shown no window",
                        "check computer_windows before launching again")
                .with("timed_out", true)
                .with("pid", started.pid());
    }
}
