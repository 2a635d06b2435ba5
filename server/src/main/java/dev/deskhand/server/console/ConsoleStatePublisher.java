package dev.deskhand.server.console;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.desktop.control.TakeOvers;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The state that every page shows. It is gathered once for all of them, and only while one is open. */
final class ConsoleStatePublisher {
    /** Other processes and other programs change it too, and announce nothing. */
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private static final Duration WINDOW_LIMIT = Duration.ofMillis(500);
    private static final int MAX_TITLE_CHARS = 200;

    record State(String type, boolean paused, List<Card> sessions, List<JsonNode> graphs) {}

    /**
     * One session.
     *
     * @param key unique among all callers' sessions, which an id is not
     * @param screen the area that its frames show
     * @param window the focused window's title, while somebody watches
     * @param trouble why there is no picture
     */
    record Card(
            String key,
            String id,
            String caller,
            String workspace,
            String kind,
            Rect screen,
            boolean takenOver,
            String window,
            String trouble) {}

    private final WebConsole console;
    private final TakeOvers takeOvers;
    private final List<Consumer<State>> pages = new ArrayList<>();
    private final ChangeSignal changes = new ChangeSignal();
    private @Nullable State shown;
    private boolean gathering;

    ConsoleStatePublisher(WebConsole console, TakeOvers takeOvers) {
        this.console = console;
        this.takeOvers = takeOvers;
    }

    /** The page is given the state at once and after each change. It must not block. */
    synchronized Cancellation.Registration subscribe(Consumer<State> page) {
        pages.add(page);
        if (shown != null) {
            page.accept(shown);
        }
        if (!gathering) {
            gathering = true;
            Thread.ofVirtual().name("console-state").start(this::gather);
        }
        return () -> {
            synchronized (this) {
                pages.remove(page);
            }
        };
    }

    void refresh() {
        changes.raise();
    }

    Optional<WatchedPage> browserPage(@Nullable String key) {
        return console.browserPages().get().stream()
                .filter(page -> page.key().equals(key))
                .findFirst();
    }

    DesktopSession sessionOf(ConsoleRequest request) {
        return console.sessions().all().stream()
                .filter(session -> keyOf(session).equals(request.session()))
                .findFirst()
                .orElseThrow(() -> new Failure(Code.NO_SUCH_SESSION, "that session has ended", "choose another"));
    }

    static String keyOf(String caller, Object id) {
        return caller + "/" + id;
    }

    private static String keyOf(DesktopSession session) {
        return keyOf(session.caller().id(), session.id());
    }

    private void gather() {
        try (var _ = console.events().subscribe(_ -> refresh())) {
            for (var change = changes.next(); show(state()); change = changes.next()) {
                var _ = Deadline.after(INTERVAL).completes(change);
            }
        }
    }

    /** Tells whether any page is still open. */
    private synchronized boolean show(State state) {
        if (!state.equals(shown)) {
            pages.forEach(page -> page.accept(state));
        }
        gathering = !pages.isEmpty();
        shown = gathering ? state : null;
        return gathering;
    }

    private State state() {
        Stream<Card> desktops = console.sessions().all().stream()
                .sorted(Comparator.comparing(DesktopSession::created))
                .map(this::cardOf);
        Stream<Card> browsing = console.browserPages().get().stream().map(ConsoleStatePublisher::pageCard);
        boolean paused = new PauseSwitch(console.owner().folders()).isOn();
        return new State(
                "state",
                paused,
                Stream.concat(desktops, browsing).toList(),
                console.graphs().current());
    }

    private static Card pageCard(WatchedPage page) {
        String folder = String.valueOf(page.caller().workspace().getFileName());
        String title = Texts.oneLine(Texts.cut(page.title(), MAX_TITLE_CHARS));
        return new Card(
                page.key(), page.name(), page.caller().id(), folder, "page", new Rect(0, 0, 0, 0), false, title, "");
    }

    private Card cardOf(DesktopSession session) {
        Screencast screencast = Screencast.of(session, console.imaging());
        Path folder = session.caller().workspace().getFileName();
        boolean own = session.caller().id().equals(console.owner().id());
        return new Card(
                keyOf(session),
                session.id(),
                session.caller().id(),
                own || folder == null ? "" : folder.toString(),
                session.isSandbox() ? "sandbox" : session.isNative() ? "native" : "remote",
                screencast.frame().map(frame -> frame.captured().area()).orElse(Rect.of(session.screen())),
                takeOvers.has(session),
                screencast.active() ? focusedTitle(session) : "",
                screencast.trouble().map(Failure::reason).orElse(""));
    }

    private static String focusedTitle(DesktopSession session) {
        return Failure.tolerating(() -> session.desktop().windows().list(Deadline.after(WINDOW_LIMIT)))
                .flatMap(open -> open.windows().stream().filter(Window::focused).findFirst())
                .map(window -> Texts.oneLine(Texts.cut(window.title(), MAX_TITLE_CHARS)))
                .orElse("");
    }
}
