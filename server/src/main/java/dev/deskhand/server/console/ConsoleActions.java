package dev.deskhand.server.console;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.desktop.control.TakeOvers;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.screencast.ScreencastFrame;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** What the page's buttons do. Each returns the value of its reply. */
final class ConsoleActions {
    /** The page's title, and so part of the title of any window that shows it. */
    private static final String TITLE = "Deskhand console";

    private static final Duration INPUT_LIMIT = Duration.ofSeconds(30);

    record Start(@Arg boolean sandbox) {}

    private final WebConsole.Parts parts;
    private final TakeOvers takeOvers;
    private final PauseSwitch pause;
    private final SettingsForm form;
    private final Lazy<ToolConnection> own;

    ConsoleActions(WebConsole.Parts parts, TakeOvers takeOvers) {
        this.parts = parts;
        this.takeOvers = takeOvers;
        pause = new PauseSwitch(parts.owner().folders());
        form = new SettingsForm(parts.owner().folders());
        own = new Lazy<>(() -> parts.toolbox().connect(parts.owner()));
    }

    Map<String, ?> pause() {
        return Map.of("changed", pause.engage());
    }

    Map<String, ?> resume() {
        return Map.of("changed", pause.lift());
    }

    Map<String, ?> takeOver(DesktopSession session) {
        takeOvers.take(session);
        return Map.of();
    }

    Map<String, ?> handBack(DesktopSession session) {
        takeOvers.handBack(session);
        return Map.of();
    }

    /** Goes through the tool, so that gates, policy and limits hold for the console too. */
    Map<String, ?> start(Start start) {
        ObjectNode wish = start.sandbox()
                ? Json.object().put("image", ComputerSettings.BUILT_IN_IMAGE)
                : Json.object().put("endpoint", DesktopSession.NATIVE);
        Result result = own.get().call("computer_start", wish);
        return result.ok()
                ? Map.of(
                        "session",
                        ConsoleStatePublisher.keyOf(
                                parts.owner().id(),
                                requireNonNull(result.metadata().get("session_id"))))
                : Map.of("problem", result.text());
    }

    Map<String, ?> stop(DesktopSession session) {
        return Map.of("changed", parts.sessions().stop(session.caller(), session.id()));
    }

    Map<String, ?> decide(ConsoleGraphSource.Decision decision) {
        parts.graphs().decide(decision);
        return Map.of();
    }

    Map<String, ?> settings() {
        return form.read();
    }

    Map<String, ?> save(ObjectNode changes) {
        form.save(changes);
        return form.read();
    }

    Map<String, ?> send(DesktopSession session, ViewportInput input, Cancellation left) {
        ScreencastFrame frame = Screencast.of(session, parts.imaging())
                .frame()
                .orElseThrow(() -> new Failure(Code.STALE_SCREENSHOT, "there is no picture yet", "wait for it"));
        Deadline deadline = Deadline.after(INPUT_LIMIT, left);
        deadline.checkCancelled();
        Gesture gesture = input.on(frame.captured().area());
        if (!session.isSandbox() && reachesConsole(session.desktop(), gesture, deadline)) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "that would land on the console itself and go round in circles",
                    "use this desktop's own keyboard and mouse");
        }
        takeOvers.send(session, new InputAction(gesture, null, frame.captured().layout()), deadline);
        return Map.of();
    }

    private static boolean reachesConsole(Desktop desktop, Gesture gesture, Deadline deadline) {
        try {
            List<Window> consoles = desktop.windows().list(deadline).windows().stream()
                    .filter(window -> window.title().contains(TITLE))
                    .toList();
            if (consoles.isEmpty() || gesture.points().isEmpty()) {
                return consoles.stream().anyMatch(Window::focused);
            }
            Optional<Long> target = desktop.windows().at(gesture.points().getFirst(), deadline);
            return consoles.stream().anyMatch(window -> target.equals(Optional.of(window.id())));
        } catch (Failure failure) {
            if (failure.code() == Code.NOT_SUPPORTED) {
                return false;
            }
            throw failure;
        }
    }
}
