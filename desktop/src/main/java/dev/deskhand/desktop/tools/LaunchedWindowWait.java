package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Waits for the main window of a program that is about to be launched, and mistakes no other program's window for it.
 *
 * @param command the application's name, or the program and its arguments
 * @param before listed before the program is started
 */
record LaunchedWindowWait(Desktop desktop, List<String> command, WindowList before, Deadline deadline) {
    /** How long a running instance gets to open a window after the launched process has handed over to it. */
    private static final Duration HANDOVER = Duration.ofSeconds(3);

    /** How long a window is awaited on a desktop that may be unable to list it. */
    private static final Duration UNLISTED = Duration.ofSeconds(15);

    /** How long a window that only looks like a splash screen is passed over. */
    private static final Duration SUSPECTED_SPLASH = Duration.ofSeconds(8);

    /** The processor time that a program gets to fill its window. */
    private static final Duration LOADING = Duration.ofMillis(1500);

    /** What came of a launch. */
    sealed interface Outcome {
        record Shown(Window window, boolean isNew) implements Outcome {}

        /** It ran to its end, and that was all. */
        record Ended(AppLauncher.Exit exit) implements Outcome {}

        /** No window has come that this desktop can list, although another may have. */
        record Unlisted() implements Outcome {}
    }

    /** {@code usual} ends the wait unless the program has shown a splash screen. */
    Outcome await(AppLauncher.Started started, Deadline usual) {
        Windows windows = desktop.windows();
        boolean listsAll = before.omission().isEmpty();
        Deadline limit = deadline.within(usual.remaining().dividedBy(listsAll ? 1 : 2));
        limit = listsAll ? limit : limit.within(UNLISTED);
        CompletableFuture<?> handedOver = started.exit().thenApplyAsync(exit -> exit, after(HANDOVER));
        var splashSeen = new CompletableFuture<Boolean>();
        Duration suspected = limit.within(limit.remaining().dividedBy(2))
                .within(SUSPECTED_SPLASH)
                .remaining();
        CompletableFuture<?> suspicion = splashSeen.thenApplyAsync(seen -> seen, after(suspected));
        while (true) {
            CompletableFuture<?> change = windows.nextChange(deadline);
            AppLauncher.Exit exit = started.exit().isDone() ? started.exit().join() : null;
            boolean late = handedOver.isDone();
            boolean suspects = !suspicion.isDone();
            if (exit != null && exit.code() == 0 && exit.leftNothing()) {
                // It may have asked a running program for a window.
                before.windows().stream().limit(10).forEach(window -> settled(window, LOADING, HANDOVER));
            }
            List<Window> now = windows.list(deadline).windows();
            List<Window> fresh = now.stream()
                    .filter(window -> window.visible() && !before.has(window.id()))
                    .toList();
            List<Window> own =
                    fresh.stream().filter(window -> isOwn(window, started)).toList();
            Optional<Window> main = own.stream()
                    .flatMap(window -> unlessSplash(window, suspects).stream())
                    .findFirst();
            Optional<Window> running = now.stream()
                    .filter(window -> before.has(window.id()) && isNamed(window))
                    .findFirst();
            if (main.isPresent()) {
                return new Outcome.Shown(main.get(), true);
            } else if (exit != null && exit.code() != 0) {
                throw failed(exit);
            } else if (late && running.isPresent() && own.isEmpty()) {
                return new Outcome.Shown(running.get(), false);
            } else if (late && !fresh.isEmpty() && own.isEmpty()) {
                throw unsure(fresh.getFirst());
            } else if (exit != null && exit.leftNothing() && fresh.isEmpty() && running.isEmpty()) {
                return new Outcome.Ended(exit);
            }
            if (!own.isEmpty()) {
                splashSeen.complete(true);
                limit = deadline;
            }
            var wakers = new ArrayList<CompletableFuture<?>>(List.of(change));
            Stream.of(exit == null ? started.exit() : null, late ? null : handedOver, suspects ? suspicion : null)
                    .filter(Objects::nonNull)
                    .forEach(wakers::add);
            if (!limit.completes(CompletableFuture.anyOf(wakers.toArray(CompletableFuture<?>[]::new)))) {
                if (fresh.isEmpty() && !listsAll) {
                    return new Outcome.Unlisted();
                }
                throw fresh.isEmpty() || !own.isEmpty()
                        ? windowless(started, !own.isEmpty())
                        : unsure(fresh.getFirst());
            }
        }
    }

    /** The window as it is once its program has done loading; nothing if it is a splash screen, or has gone by then. */
    private Optional<Window> unlessSplash(Window window, boolean suspects) {
        ProgramStatus.Splash splash =
                settled(window, Duration.ZERO, Duration.ZERO).splash();
        if (splash == ProgramStatus.Splash.YES || (splash == ProgramStatus.Splash.LIKELY && suspects)) {
            return Optional.empty();
        }
        var _ = settled(window, LOADING, deadline.remaining().dividedBy(2));
        return Failure.tolerating(
                Set.of(Code.NO_SUCH_WINDOW), () -> desktop.windows().get(window.id(), deadline));
    }

    private ProgramStatus settled(Window window, Duration work, Duration patience) {
        return desktop.windows().awaitProgram(window.id(), work, patience, deadline);
    }

    private boolean isOwn(Window window, AppLauncher.Started started) {
        return desktop.transport().processes().descends(window.pid(), started.pid(), deadline)
                || isNamed(window)
                || isNamedByArgument(window);
    }

    private boolean isNamed(Window window) {
        String program = fold(fileName(name()));
        String owner = fold(window.app());
        return Math.min(program.length(), owner.length()) >= 3 && (owner.contains(program) || program.contains(owner));
    }

    /** A shell line names its program, and a running program that is handed a file puts that in its title. */
    private boolean isNamedByArgument(Window window) {
        return command.stream()
                .skip(1)
                .flatMap(argument -> Stream.of(argument.split("[\\s/;&|'\"]+")))
                .anyMatch(word -> word.length() >= 3
                        && (word.equalsIgnoreCase(window.app())
                                || (word.indexOf('.') > 0 && window.title().contains(word))));
    }

    private String name() {
        return command.getFirst();
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static Executor after(Duration delay) {
        return CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private Failure failed(AppLauncher.Exit exit) {
        return new Failure(
                        Code.LAUNCH_FAILED,
                        Texts.quote(name()) + " ended with code " + exit.code() + " before showing a window"
                                + (exit.errors().isBlank() ? "" : ", saying " + Texts.quote(exit.errors(), 500)),
                        "check its name and arguments")
                .with("exit_code", exit.code());
    }

    private Failure unsure(Window window) {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                Texts.quote(name()) + " was started and window " + window.id() + " " + WindowTools.titleOf(window)
                        + " appeared, but nothing ties the two together",
                "look at that window before launching again");
    }

    private Failure windowless(AppLauncher.Started started, boolean splash) {
        String state = started.exit().isDone() ? "ran to its end" : "is running as pid " + started.pid();
        return new Failure(
                        Code.TIMEOUT,
                        Texts.quote(name()) + " " + state + " but has shown "
                                + (splash ? "only a splash screen" : "no window"),
                        "give it more time with computer_wait window before launching again")
                .with("timed_out", true)
                .with("pid", started.pid());
    }
}
