package dev.deskhand.server.executor;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.FamilyGate;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.control.EmergencyHotkey;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** This machine's desktop, under the same emergency stop and input queue as any agent's session on it. */
public final class ServedDesktop {
    final ScreenCapturer capturer;
    private final DesktopSessions sessions;
    private final Caller caller;
    private final LiveConfig config;
    private final String version;
    private final EmergencyHotkey hotkeys;
    private final InputGuard guard = new InputGuard();
    private final String run = Long.toString(ThreadLocalRandom.current().nextLong(1L << 40), 36);
    private volatile @Nullable DesktopSession session;

    public ServedDesktop(DesktopSessions sessions, ImageCodec imaging, Caller caller, String version) {
        this.sessions = sessions;
        this.caller = caller;
        this.version = version;
        config = new LiveConfig(caller.workspace(), caller.folders());
        capturer = new ScreenCapturer(imaging);
        hotkeys = new EmergencyHotkey(sessions);
    }

    /** Throws if the desktop cannot be reached, or configuration has switched desktops off. */
    public Desktop desktop(Deadline deadline) {
        return session(deadline).desktop();
    }

    /** What a client is told of a problem. One that is no failure is a bug, and is logged. */
    static Failure failureOf(RuntimeException problem) {
        if (problem instanceof Failure failure) {
            return failure;
        }
        LoggerFactory.getLogger(ServedDesktop.class).error("A request failed unexpectedly", problem);
        return new Failure(Code.INTERNAL_ERROR, "the executor met a fault", "see its log");
    }

    Map<String, Object> version(Deadline deadline) {
        Desktop desktop = desktop(deadline);
        var hello = new ExecutorHello(
                ExecutorHello.WIRE,
                desktop.describe().platform(),
                desktop.screen().damage().isPresent(),
                desktop.input().readsPointer(),
                run,
                desktop.permissions().isPresent());
        return Map.of(
                "protocol", 1, "package", "deskhand " + version, ExecutorHello.KEY, ExecutorProtocol.hello(hello));
    }

    void requireSwitchedOn() {
        FamilyGate gate = config.current().gate("computerUse");
        if (!gate.open()) {
            throw new Failure(Code.POLICY_DENIED, gate.vetoes().getFirst(), "change that file");
        }
    }

    boolean isPaused() {
        return new PauseSwitch(caller.folders()).isOn();
    }

    <T> T act(Deadline deadline, Function<Deadline, T> input) {
        return guard.act(session(deadline), deadline, () -> {}, input);
    }

    /** Notes that a client has seen the screen, which lets it act again after a person's take-over. */
    void looked(Deadline deadline) {
        var _ = guard.look(session(deadline), () -> Result.of(""));
    }

    private DesktopSession session(Deadline deadline) {
        DesktopSession known = session;
        if (known != null) {
            return known;
        }
        requireSwitchedOn();
        try (DesktopSession.Lease lease =
                sessions.use(DesktopSession.NATIVE, new SessionRequester(caller, config, deadline))) {
            hotkeys.cover(lease.session());
            session = lease.session();
            return lease.session();
        }
    }
}
