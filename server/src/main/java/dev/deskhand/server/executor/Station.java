package dev.deskhand.server.executor;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Gate;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.control.HotkeyWatch;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.control.Pause;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.session.Applicant;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.desktop.session.Sessions;
import dev.deskhand.desktop.wire.Hello;
import dev.deskhand.ui.imaging.Imaging;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This machine's desktop, under the same emergency stop and input queue as any agent's session on it. */
public final class Station {
    private final Sessions sessions;
    private final Caller caller;
    private final LiveConfig config;
    private final Camera camera;
    private final String version;
    private final HotkeyWatch hotkeys;
    private final InputGuard guard = new InputGuard();
    private final String run = Long.toString(ThreadLocalRandom.current().nextLong(1L << 40), 36);
    private volatile @Nullable Session session;

    public Station(Sessions sessions, Imaging imaging, Caller caller, String version) {
        this.sessions = sessions;
        this.caller = caller;
        this.version = version;
        config = new LiveConfig(caller.workspace(), caller.homes());
        camera = new Camera(imaging);
        hotkeys = new HotkeyWatch(sessions);
    }

    /** Throws if the desktop cannot be reached, or configuration has switched desktops off. */
    public Desktop desktop(Deadline deadline) {
        return session(deadline).desktop();
    }

    Camera camera() {
        return camera;
    }

    Map<String, Object> version(Deadline deadline) {
        Desktop desktop = desktop(deadline);
        var hello = new Hello(
                Hello.WIRE,
                desktop.describe().platform(),
                desktop.screen().damage().isPresent(),
                desktop.input().readsPointer(),
                run,
                desktop.permissions().isPresent());
        return Map.of("protocol", 1, "package", "deskhand " + version, Hello.KEY, hello);
    }

    void requireSwitchedOn() {
        Gate gate = config.current().gate("computerUse");
        if (!gate.open()) {
            throw new Failure(Code.POLICY_DENIED, gate.vetoes().getFirst(), "change that file");
        }
    }

    boolean isPaused() {
        return new Pause(caller.homes()).isOn();
    }

    <T> T act(Deadline deadline, Function<Deadline, T> input) {
        return guard.act(session(deadline), deadline, () -> {}, input);
    }

    /** Notes that a client has seen the screen, which lets it act again after a person's take-over. */
    void looked(Deadline deadline) {
        var _ = guard.look(session(deadline), () -> Result.of(""));
    }

    private Session session(Deadline deadline) {
        Session known = session;
        if (known != null) {
            return known;
        }
        requireSwitchedOn();
        try (Session.Lease lease = sessions.use(Session.NATIVE, new Applicant(caller, config, deadline))) {
            hotkeys.cover(lease.session());
            session = lease.session();
            return lease.session();
        }
    }
}
