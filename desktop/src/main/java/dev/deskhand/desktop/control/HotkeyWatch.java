package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Drivers;
import dev.deskhand.desktop.driver.Hotkey;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.desktop.session.Sessions;
import dev.deskhand.ui.keys.Chord;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Has the hotkey press the emergency stop, on each real desktop for as long as this process has a session there. */
public final class HotkeyWatch {
    private static final String SUBJECT = "Emergency hotkey";
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private record Post(String desktop, Path run) {
        static Post of(Session session) {
            return new Post(
                    session.desktop().describe().identity(),
                    session.caller().homes().run());
        }
    }

    private final Sessions sessions;
    private final Set<Post> manned = ConcurrentHashMap.newKeySet();

    public HotkeyWatch(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Returns at once, so that no call waits for it. */
    public void cover(Session session) {
        if (session.isNative() && manned.add(Post.of(session))) {
            Thread.ofVirtual().name("hotkey").start(() -> keep(Post.of(session)));
        }
    }

    /** Whether the hotkey can be heard on the caller's real desktop. */
    public static Finding diagnose(Drivers drivers, Caller caller, LiveConfig config, Deadline deadline) {
        Optional<Chord> chord = config.section(ComputerSettings.SECTION).hotkey();
        if (chord.isEmpty()) {
            return Finding.limited(SUBJECT, "switched off", "set computer.pause_hotkey");
        }
        try (Desktop desktop = drivers.open(new Drivers.Request.Native(), caller, config, deadline);
                var _ = desktop.hotkey(chord.get(), () -> {}, deadline)) {
            return Finding.ok(SUBJECT, chord.get() + " pauses, while an agent has a session on this desktop");
        } catch (Failure failure) {
            return Finding.limited(SUBJECT, failure);
        }
    }

    private void keep(Post post) {
        String reported = "";
        for (var session = sessionAt(post); session.isPresent(); session = sessionAt(post)) {
            try {
                listen(session.get());
                reported = "";
            } catch (Failure failure) {
                if (!failure.reason().equals(reported)
                        && session.get().ending().reason().isEmpty()) {
                    LoggerFactory.getLogger(HotkeyWatch.class).warn("No emergency hotkey: {}", failure.reason());
                }
                reported = failure.reason();
                Deadline.pause(INTERVAL);
            }
        }
        manned.remove(post);
        // One that came just now found the post still manned.
        sessionAt(post).ifPresent(this::cover);
    }

    /** Returns when the session ends or the setting changes. */
    private static void listen(Session session) {
        Optional<Chord> chord = session.settings().hotkey();
        var pause = new Pause(session.caller().homes());
        try (Hotkey hotkey = chord.map(
                        keys -> session.desktop().hotkey(keys, () -> press(pause), Deadline.after(LIMIT)))
                .orElse(null)) {
            while (outlivesInterval(session) && chord.equals(session.settings().hotkey())) {
                if (hotkey != null) {
                    hotkey.refresh(Deadline.after(LIMIT));
                }
            }
        }
    }

    private static boolean outlivesInterval(Session session) {
        var ended = new CompletableFuture<Boolean>();
        try (var _ = session.ending().onCancel(() -> ended.complete(true))) {
            return !Deadline.after(INTERVAL).completes(ended);
        }
    }

    private static void press(Pause pause) {
        try {
            pause.engage();
        } catch (Failure failure) {
            LoggerFactory.getLogger(HotkeyWatch.class).error("{}", failure.getMessage());
        }
    }

    private Optional<Session> sessionAt(Post post) {
        return sessions.all().stream()
                .filter(session -> session.isNative() && Post.of(session).equals(post))
                .findFirst();
    }
}
