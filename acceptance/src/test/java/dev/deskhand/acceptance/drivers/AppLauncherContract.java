package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.AppLauncher;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a desktop must start, and what it must not. */
public interface AppLauncherContract extends CapabilityContract {
    default Code codeForMissingApplication() {
        return Code.LAUNCH_FAILED;
    }

    @Test
    default void anApplicationThatIsNotInstalledIsRefused() {
        fails(codeForMissingApplication(), () -> desktop().launcher().application("no-such-program", soon()));
    }

    @Test
    default void aCommandRunsOnlyInASandboxWhichReportsItsEnd() {
        List<String> command = List.of("sh", "-c", "echo \"$1\" >&2; exit 3", "sh", "it's $(whole)");
        if (desktop().sandbox().isEmpty()) {
            fails(Code.PERMISSION_DENIED, () -> desktop().launcher().command(command, soon()));
        } else {
            assertThat(soon().await(
                                    desktop()
                                            .launcher()
                                            .command(command, soon())
                                            .exit(),
                                    "waiting"))
                    .extracting(AppLauncher.Exit::code, AppLauncher.Exit::errors)
                    .containsExactly(3, "it's $(whole)");
        }
    }
}
