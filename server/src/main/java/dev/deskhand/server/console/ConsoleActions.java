package dev.deskhand.server.console;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.config.UserSettings;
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
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** What the page's buttons do. */
final class ConsoleActions {
    /** The page's title, and so part of the title of any window that shows it. */
    private static final String TITLE = "Deskhand console";

    private static final Duration INPUT_LIMIT = Duration.ofSeconds(30);

    record Start(@Arg boolean sandbox) {}

    private final WebConsole console;
    private final TakeOvers takeOvers;
    private final ConsoleStatePublisher publisher;
    private final PauseSwitch pause;
    private final SettingsForm form;
    private final Lazy<ToolConnection> own;

    ConsoleActions(WebConsole console, TakeOvers takeOvers, ConsoleStatePublisher publisher) {
        this.console = console;
        this.takeOvers = takeOvers;
        this.publisher = publisher;
        pause = new PauseSwitch(console.owner().folders());
        form = new SettingsForm(new UserSettings(console.owner().folders()));
        own = new Lazy<>(() -> console.toolbox().connect(console.owner()));
    }

    /** The value of the reply to a request that does not concern one page alone. */
    Map<String, ?> perform(ConsoleRequest request) {
        return switch (request.op()) {
            case PING, VERIFY -> Map.of();
            case PAUSE -> Map.of("changed", pause.engage());
            case RESUME -> Map.of("changed", pause.lift());
            case TAKE_OVER -> done(() -> takeOvers.take(publisher.sessionOf(request)));
            case HAND_BACK -> done(() -> takeOvers.handBack(publisher.sessionOf(request)));
            case START -> start(request.with(Start.class));
            case STOP -> stop(publisher.sessionOf(request));
            case DECIDE -> done(() -> console.graphs().decide(request.with(ConsoleGraphSource.Decision.class)));
            case SETTINGS -> form.read();
            case SAVE -> form.save(request.with());
            default -> throw new IllegalArgumentException(request.op() + " is its connection's");
        };
    }

    /** Does work whose reply has nothing to say. */
    static Map<String, ?> done(Runnable work) {
        work.run();
        return Map.of();
    }

    /** Goes through the tool, so that gates, policy and limits hold for the console too. */
    private Map<String, ?> start(Start start) {
        ObjectNode arguments = start.sandbox()
                ? Json.object().put("image", ComputerSettings.BUILT_IN_IMAGE)
                : Json.object().put("endpoint", DesktopSession.NATIVE);
        Result result = own.get().call("computer_start", arguments);
        if (!result.ok()) {
            return Map.of("problem", result.text());
        }
        Object id = requireNonNull(result.metadata().get("session_id"));
        return Map.of("session", ConsoleStatePublisher.keyOf(console.owner().id(), id));
    }

    private Map<String, ?> stop(DesktopSession session) {
        return Map.of("changed", console.sessions().stop(session.caller(), session.id()));
    }

    Map<String, ?> send(DesktopSession session, ViewportInput input, Cancellation left) {
        ScreencastFrame frame = Screencast.of(session, console.imaging())
                .frame()
                .orElseThrow(() -> new Failure(Code.STALE_SCREENSHOT, "there is no picture yet", "wait for it"));
        Deadline deadline = Deadline.after(INPUT_LIMIT, left);
        deadline.checkCancelled();
        Gesture gesture = input.on(frame.captured().area());
        Supplier<Boolean> circular = () -> !session.isSandbox() && reachesConsole(session.desktop(), gesture, deadline);
        if (Failure.tolerating(Set.of(Code.NOT_SUPPORTED), circular).orElse(false)) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "that would land on the console itself and go round in circles",
                    "use this desktop's own keyboard and mouse");
        }
        takeOvers.send(session, new InputAction(gesture, null, frame.captured().layout()), deadline);
        return Map.of();
    }

    private static boolean reachesConsole(Desktop desktop, Gesture gesture, Deadline deadline) {
        List<Window> consoles = desktop.windows().list(deadline).windows().stream()
                .filter(window -> window.title().contains(TITLE))
                .toList();
        if (consoles.isEmpty() || gesture.points().isEmpty()) {
            return consoles.stream().anyMatch(Window::focused);
        }
        Optional<Long> target = desktop.windows().at(gesture.points().getFirst(), deadline);
        return consoles.stream().anyMatch(window -> target.equals(Optional.of(window.id())));
    }
}
