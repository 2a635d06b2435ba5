package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.KeyChord;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One screen with its keyboard and pointer. A driver says what it is, what it can do and whether it is a sandbox; the
 * final methods are short ways to those. A capability that it lacks throws a failure that names what still works.
 */
public abstract class Desktop implements AutoCloseable {
    /**
     * What a desktop is.
     *
     * @param platform {@code linux}, {@code darwin} or {@code win32}
     * @param driver such as {@code x11}
     * @param endpoint {@code native}, {@code sandbox:<id>} or a URL
     * @param identity the same in every process that reaches this desktop, so that their input can take turns
     * @param exchange the host's side of the folder through which a sandbox's files come and go
     */
    public record Description(
            String platform,
            String driver,
            String endpoint,
            String identity,
            @Nullable Path exchange) {}

    public abstract Description describe();

    public abstract DesktopCapabilities capabilities();

    /** Nothing for a desktop that we only attached to. */
    public abstract Optional<SandboxLifecycle> sandbox();

    /** Ends a sandbox, or lets go of a desktop that we only attached to. No key or button stays down. */
    @Override
    public abstract void close();

    public final Screen screen() {
        return capabilities().screen().get();
    }

    public final Input input() {
        return capabilities().input().get();
    }

    public final Windows windows() {
        return capabilities().windows().get();
    }

    public final Clipboard clipboard() {
        return capabilities().clipboard().get();
    }

    public final Elements elements() {
        return capabilities().elements().get();
    }

    public final AppLauncher launcher() {
        return capabilities().launcher().get();
    }

    public final Optional<SystemPermissions> permissions() {
        return capabilities().permissions().get();
    }

    public final HotkeyListener hotkey(KeyChord chord, Runnable pressed, Deadline deadline) {
        return capabilities().hotkeys().listen(chord, pressed, deadline);
    }

    public final DesktopTransport transport() {
        return capabilities().transport();
    }

    /** Focuses, checks and sends, in that order. */
    public final void perform(InputAction action, Deadline deadline) {
        transport().performer().perform(action, this, deadline);
    }

    public final ExchangeFolder exchange() {
        return sandbox()
                .map(SandboxLifecycle::exchange)
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED,
                        "only a sandbox has an exchange folder",
                        "reach this desktop's files by other means"));
    }

    /** A {@code DISPLAY} through which a program of this machine shows on a sandbox's screen, until that ends. */
    public final String lendDisplay() {
        return sandbox()
                .flatMap(SandboxLifecycle::display)
                .orElseThrow(() -> new MissingCapabilities(describe().driver()).refusal("show this machine's programs"))
                .get();
    }
}
