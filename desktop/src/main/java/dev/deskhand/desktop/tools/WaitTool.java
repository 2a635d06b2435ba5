package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.wait.IdleWait;
import dev.deskhand.desktop.wait.SelectorWait;
import dev.deskhand.desktop.wait.TextWait;
import dev.deskhand.desktop.wait.WindowWait;
import dev.deskhand.ui.reading.TextSearch;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code computer_wait}: waits for one condition, and fails if it does not come to hold. */
record WaitTool(DesktopCalls calls, ScreenText screenText) {
    private static final int LONGEST_MS = 120_000;

    /** A look that begins just before the time is up may take this long. */
    private static final Duration LAST_LOOK = Duration.ofSeconds(10);

    record Wait(
            @Arg(value = "An element that shows", min = 0) @Nullable
            String selector,

            @Arg(value = "Part of a title", min = 0, max = 500) @Nullable
            String window,

            @Arg(min = 0, max = 2000) @Nullable String text,

            @Arg(value = "Wait until it goes", orElse = "false")
            boolean gone,

            @Arg(value = "Until the program stops working and drawing", orElse = "false")
            boolean idle,

            @Arg(value = "Alone, a pause; else the limit", min = 0, max = LONGEST_MS) @Nullable
            Integer ms,

            @Inline ScopeArguments within,
            @Inline SessionArguments common) {
        Wait {
            long subjects =
                    Stream.of(selector, window, text).filter(Objects::nonNull).count();
            if (subjects > 1 || (subjects == 0 && (gone || (!idle && ms == null)))) {
                throw Failure.invalid(
                        "it waits for one of selector, window and text, or for idle or ms",
                        "write it like {\"window\": \"Save As\"}; a batch can hold several waits");
            }
        }

        boolean isPause() {
            return selector == null && window == null && text == null && !idle;
        }

        Duration limit() {
            return Duration.ofMillis(ms != null ? ms : common.limits().timeoutMs());
        }
    }

    Tool<?> tool() {
        return DesktopTraits.WAIT
                .tool(
                        "computer_wait",
                        Tool.Effect.READS,
                        "Wait for a selector, window or text, or for idle. A timeout stops a batch.",
                        Wait.class,
                        this::await)
                .allowing(LAST_LOOK.plusMillis(LONGEST_MS));
    }

    private Result await(Wait wanted, Call call) {
        Selector selector = wanted.selector() == null ? null : Selector.parse(wanted.selector());
        return SendTracker.sendingNothing(() -> calls.inSession(wanted.common(), call, (session, whole) -> {
            if (wanted.common().limits().dryRun()) {
                return DesktopCalls.dryRun("wait");
            }
            long start = System.nanoTime();
            Deadline patience = whole.within(wanted.limit());
            if (wanted.isPause()) {
                whole.sleep(wanted.limit(), "pausing");
                return Result.of("Waited " + wanted.ms() + " ms.")
                        .with("waited_ms", wanted.limit().toMillis());
            }
            Deadline deadline = whole.within(wanted.limit().plus(LAST_LOOK));
            // What the last action is about to change must not pass for the outcome.
            var _ = StepPacing.of(session)
                    .beforeRead(deadline.within(wanted.limit().multipliedBy(2)));
            ElementReader reader = DesktopClientOptions.of(call).reader(session);
            Result met = meet(wanted, selector, session, reader, patience, deadline);
            if (wanted.idle()) {
                Long window = met.metadata().get("window_id") instanceof Long id ? id : null;
                Result rest = new IdleWait(session.desktop(), patience, deadline)
                        .await(window != null ? window : idleWindow(wanted.within(), session, deadline));
                met = met.text().isEmpty() ? rest : met.plus(rest);
            }
            return met.with(
                    "waited_ms", Duration.ofNanos(System.nanoTime() - start).toMillis());
        }));
    }

    private Result meet(
            Wait wanted,
            @Nullable Selector selector,
            DesktopSession session,
            ElementReader reader,
            Deadline patience,
            Deadline deadline) {
        if (selector != null) {
            return new SelectorWait(reader, wanted.within(), patience, deadline).await(selector, wanted.gone());
        } else if (wanted.window() != null) {
            return new WindowWait(session.desktop().windows(), patience, deadline)
                    .await(wanted.window(), window -> isInScope(window, wanted.within()), wanted.gone());
        } else if (wanted.text() != null) {
            return new TextWait(session, reader, screenText, wanted.within(), patience, deadline)
                    .await(wanted.text(), wanted.gone(), () -> windowIn(wanted.within(), session, deadline));
        }
        return Result.of("");
    }

    /** Nothing stands for the window with the focus. */
    private static @Nullable Long idleWindow(ScopeArguments within, DesktopSession session, Deadline deadline) {
        return !namesProgram(within)
                ? null
                : windowIn(within, session, deadline)
                        .map(Window::id)
                        .orElseThrow(() -> new Failure(
                                Code.NO_SUCH_WINDOW,
                                "there is no such window or program",
                                "list them with computer_windows"));
    }

    /** The topmost one of the scope, or else the one with the focus. */
    private static Optional<Window> windowIn(ScopeArguments within, DesktopSession session, Deadline deadline) {
        return Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED),
                        () -> session.desktop().windows().list(deadline))
                .stream()
                .flatMap(all -> all.windows().stream())
                .filter(window -> namesProgram(within) ? isInScope(window, within) : window.focused())
                .findFirst();
    }

    private static boolean namesProgram(ScopeArguments within) {
        return within.windowId() != null || within.appPid() != null || within.appName() != null;
    }

    private static boolean isInScope(Window window, ScopeArguments within) {
        return (within.windowId() == null || within.windowId() == window.id())
                && (within.appPid() == null || within.appPid() == window.pid())
                && (within.appName() == null
                        || TextSearch.patternOf(within.appName())
                                .matcher(window.app())
                                .find());
    }
}
