package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code computer_window}: asks the window manager for a change, and reports what really came of it. */
record WindowChangeTool(DesktopCalls calls) {
    private static final int FARTHEST = 32_767;
    private static final Duration CLOSING_WORK = Duration.ofSeconds(1);

    enum Verb {
        MOVE,
        RESIZE,
        MINIMIZE,
        MAXIMIZE,
        RESTORE,
        CLOSE,
        KILL
    }

    record Arrange(
            @Arg(min = 1) long windowId,
            @Arg Verb action,
            @Arg @Nullable Integer x,
            @Arg @Nullable Integer y,
            @Arg(min = 1) @Nullable Integer w,
            @Arg(min = 1) @Nullable Integer h,
            @Inline ActionArguments acting) {

        Arrange {
            List<Integer> given = Stream.of(x, y, w, h).filter(Objects::nonNull).toList();
            if (action == Verb.MOVE && (x == null || y == null)) {
                throw Failure.invalid("move needs x and y", "give the new top left corner of the window's content");
            } else if (action == Verb.RESIZE && (w == null || h == null)) {
                throw Failure.invalid("resize needs w and h", "give the new size of the window's content");
            } else if (action != Verb.MOVE && action != Verb.RESIZE && !given.isEmpty()) {
                throw Failure.invalid("x, y, w and h belong to move and resize", "leave them out");
            } else if (given.stream().anyMatch(value -> Math.abs(value) > FARTHEST)) {
                throw Failure.invalid("no screen is that large", "keep x, y, w and h within " + FARTHEST);
            }
        }

        Windows.Change change(Rect now) {
            return switch (action) {
                case MOVE, RESIZE ->
                    new Windows.Change.Place(new Rect(
                            x != null ? x : now.x(),
                            y != null ? y : now.y(),
                            w != null ? w : now.w(),
                            h != null ? h : now.h()));
                case MINIMIZE -> Windows.Change.State.MINIMIZE;
                case MAXIMIZE -> Windows.Change.State.MAXIMIZE;
                case RESTORE -> Windows.Change.State.RESTORE;
                case CLOSE, KILL -> Windows.Change.State.CLOSE;
            };
        }

        String verb() {
            return action.name().toLowerCase(Locale.ROOT);
        }
    }

    Tool<?> tool() {
        return DesktopTraits.WINDOW.tool(
                "computer_window",
                Tool.Effect.CHANGES,
                "Move (x, y), resize (w, h), minimize, maximize, restore or close a window; kill ends its program, unsaved. Reports the real outcome.",
                Arrange.class,
                this::arrange);
    }

    private Result arrange(Arrange wanted, Call call) {
        DesktopCalls.Planner planner = (session, deadline) -> {
            Windows windows = session.desktop().windows();
            Window before = windows.get(wanted.windowId(), deadline);
            Supplier<Result> work = switch (wanted.action()) {
                case KILL -> () -> kill(before, windows, deadline);
                case CLOSE -> () -> close(before, windows, deadline);
                default -> () -> change(wanted, before, windows, deadline);
            };
            PlannedCall plan = PlannedCall.of(
                    wanted.verb() + " window " + before.id(), () -> work.get().with("window_id", before.id()));
            // A program that has to be killed is unlikely to show its elements first.
            return wanted.action() == Verb.KILL ? plan.aimedAt(Optional::empty) : plan.inWindow(before.id());
        };
        return wanted.action() == Verb.KILL
                ? calls.actAtOnce(wanted.acting(), call, planner)
                : calls.act(wanted.acting(), call, planner);
    }

    private static Result kill(Window window, Windows windows, Deadline deadline) {
        if (!windows.kill(window.id(), deadline)) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    window.owner() + " was told to end, and its window is still there",
                    "check computer_windows in a moment");
        }
        return Result.of("Ended " + window.owner() + ".").with("closed", true);
    }

    private static Result change(Arrange wanted, Window before, Windows windows, Deadline deadline) {
        Windows.Change change = wanted.change(before.bounds());
        Window after = windows.change(before.id(), change, deadline)
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_WINDOW, "window " + before.id() + " closed meanwhile", "call computer_windows"));
        String state = "Window " + after.id() + " is " + WindowTools.stateOf(after);
        Result result = Result.of(state + ".")
                .with(Map.of("bounds", after.bounds(), "minimized", after.minimized(), "maximized", after.maximized()));
        if (change instanceof Windows.Change.Place(Rect asked) && !asked.equals(after.bounds())) {
            return result.withText(state + "; the window manager did not grant " + asked + ".")
                    .with("granted", false);
        }
        boolean granted = switch (wanted.action()) {
            case MINIMIZE -> after.minimized();
            case MAXIMIZE -> after.maximized() && !after.minimized();
            case RESTORE -> !after.minimized() && (before.minimized() || !after.maximized());
            case MOVE, RESIZE, CLOSE, KILL -> true;
        };
        if (!granted) {
            throw new Failure(
                    Code.WINDOW_REFUSED,
                    "the window manager did not " + wanted.verb() + " window " + after.id() + ", which is "
                            + WindowTools.stateOf(after),
                    "go on with it as it is");
        }
        return result.with("granted", true);
    }

    private static Result close(Window window, Windows windows, Deadline deadline) {
        Result closed = Result.of("Window " + window.id() + " is closed.").with("closed", true);
        WindowList known = windows.list(deadline);
        if (windows.change(window.id(), Windows.Change.State.CLOSE, deadline).isEmpty()) {
            return closed;
        }
        // A program that is slow to react has not refused.
        ProgramStatus status = windows.awaitProgram(
                window.id(), CLOSING_WORK, deadline.remaining().dividedBy(2), deadline);
        if (status.unresponsive().isPresent()) {
            throw ProgramStatus.notResponding(window, ", so its window is still open");
        } else if (!windows.list(deadline).has(window.id())) {
            return closed;
        }
        Window dialog = windows.list(deadline).windows().stream()
                .filter(other -> !known.has(other.id()))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.WINDOW_REFUSED,
                        "window " + window.id() + " was asked to close and is still open",
                        "look at it; it may be busy or asking something"));
        return Result.of("Window " + window.id() + " is still open; window " + dialog.id() + " "
                        + WindowTools.titleOf(dialog) + " has appeared and may need an answer.")
                .with("closed", false);
    }
}
