package dev.deskhand.acceptance.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ContainerTestbed;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.ui.geometry.Size;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The driver contract on the real image. */
@Tag("heavy")
abstract class ProbedGuest extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract,
                SandboxLifecycleContract {
    private ContainerTestbed testbed;
    private int probes;

    abstract ContainerTestbed startLab();

    abstract String provider();

    /** The first run on a machine builds the image. */
    @Override
    @BeforeAll
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void startPrograms() {
        super.startPrograms();
    }

    @Override
    protected TestDesktop open() {
        testbed = startLab();
        testbed.configure(scratch);
        var request = new DesktopDrivers.Request.Sandbox(provider(), "desktop", new Size(1280, 800), true);
        return new TestDesktop(TestDrivers.drivers(scratch).open(request, scratch.caller("test"), TestDesktop.soon()));
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        String log = "/tmp/probe" + ++probes;
        hands.desktop().launcher().command(options.command(log), TestDesktop.soon());
        return ProbeWindow.reading(testbed.follow(testbed.guests().getFirst(), log));
    }

    /** Here they are the guest's. */
    @Test
    @Override
    public void windowsAreListedTopmostFirstWithTheHostsProcessIds() {
        List<Window> windows =
                hands.desktop().windows().list(TestDesktop.soon()).windows();

        assertThat(windows).extracting(Window::title).containsExactly("Première 窓", "Other");
        assertThat(windows).extracting(Window::focused).containsExactly(true, false);
        assertThat(ScratchUser.firstLine(testbed.exec(
                        testbed.guests().getFirst(),
                        "cat",
                        "/proc/" + windows.getFirst().pid() + "/comm")))
                .startsWith("gjs");
    }

    @Override
    @AfterAll
    void stop() {
        try (ContainerTestbed started = testbed) {
            super.stop();
            assertThat(started.guests()).isEmpty();
        }
    }
}
