package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.ui.keys.KeyChord;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Has the hotkey press the emergency stop, on each real desktop for as long as this process has a session there. */
public final class EmergencyHotkey {
    private static final String SUBJECT = "Emergency hotkey";
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private record WatchedDesktop(String desktop, Path run) {
        static WatchedDesktop of(DesktopSession session) {
            return new WatchedDesktop(
                    session.desktop().describe().identity(),
                    session.caller().folders().run());
        }
    }

    private final DesktopSessions sessions;
    private final Set<WatchedDesktop> covered = ConcurrentHashMap.newKeySet();

    public EmergencyHotkey(DesktopSessions sessions) {
        this.sessions = sessions;
    }

    /** Returns at once, so that no call waits for it. */
    public void cover(DesktopSession session) {
        if (session.isNative() && covered.add(WatchedDesktop.of(session))) {
            Thread.ofVirtual().name("hotkey").start(() -> keep(session));
        }
    }

    /** Whether the hotkey can be heard on the caller's real desktop. */
    public static DoctorFinding diagnose(DesktopDrivers drivers, Caller caller, LiveConfig config, Deadline deadline) {
        Optional<KeyChord> chord = config.section(ComputerSettings.SECTION).hotkey();
        if (chord.isEmpty()) {
            return DoctorFinding.limited(SUBJECT, "switched off", "set computer.pause_hotkey");
        }
        try (Desktop desktop = drivers.open(new DesktopDrivers.Request.Native(), caller, config, deadline);
                var _ = desktop.hotkey(chord.get(), () -> {}, deadline)) {
            return DoctorFinding.ok(SUBJECT, chord.get() + " pauses, while an agent has a session on this desktop");
        } catch (Failure failure) {
            return DoctorFinding.limited(SUBJECT, failure);
        }
    }

    private void keep(DesktopSession first) {
        var watched = WatchedDesktop.of(first);
        String reported = "";
        for (var session = Optional.of(first); session.isPresent(); session = sessionAt(watched)) {
            try {
                listen(session.get());
                reported = "";
            } catch (Failure failure) {
                if (!failure.reason().equals(reported)
                        && session.get().ending().reason().isEmpty()) {
                    LoggerFactory.getLogger(EmergencyHotkey.class).warn("No emergency hotkey: {}", failure.reason());
                }
                reported = failure.reason();
                Deadline.pause(INTERVAL);
            }
        }
        covered.remove(watched);
        // One that came just now found the desktop still covered.
        sessionAt(watched).ifPresent(this::cover);
    }

    /** Returns when the session ends or the setting changes. */
    private static void listen(DesktopSession session) {
        Optional<KeyChord> chord = session.settings().hotkey();
        var pause = new PauseSwitch(session.caller().folders());
        try (HotkeyListener hotkey = chord.map(
                        keys -> session.desktop().hotkey(keys, () -> press(pause), Deadline.after(LIMIT)))
                .orElse(null)) {
            while (outlivesInterval(session) && chord.equals(session.settings().hotkey())) {
                if (hotkey != null) {
                    hotkey.refresh(Deadline.after(LIMIT));
                }
            }
        }
    }

    private static boolean outlivesInterval(DesktopSession session) {
        var ended = new CompletableFuture<Boolean>();
        try (var _ = session.ending().onCancel(() -> ended.complete(true))) {
            return !Deadline.after(INTERVAL).completes(ended);
        }
    }

    private static void press(PauseSwitch pause) {
        try {
            pause.engage();
        } catch (Failure failure) {
            LoggerFactory.getLogger(EmergencyHotkey.class).error("{}", failure.getMessage());
        }
    }

    private Optional<DesktopSession> sessionAt(WatchedDesktop watched) {
        return sessions.all().stream()
                .filter(session ->
                        session.isNative() && WatchedDesktop.of(session).equals(watched))
                .findFirst();
    }
}
