package dev.deskhand.acceptance.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.Lab;
import dev.deskhand.testkit.Probe;
import dev.deskhand.testkit.Scratch;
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
abstract class GuestContract extends DesktopContract {
    private Lab lab;
    private int probes;

    abstract Lab startLab();

    abstract String provider();

    /** The first run on a machine builds the image. */
    @Override
    @BeforeAll
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void startPrograms() {
        super.startPrograms();
    }

    @Override
    TestDesktop open() {
        lab = startLab();
        lab.configure(scratch);
        var request = new DesktopDrivers.Request.Sandbox(provider(), "desktop", new Size(1280, 800), true);
        return new TestDesktop(TestDrivers.drivers(scratch).open(request, scratch.caller("test"), TestDesktop.soon()));
    }

    @Override
    Probe start(Probe.Options options) {
        String log = "/tmp/probe" + ++probes;
        hands.desktop().launcher().command(options.command(log), TestDesktop.soon());
        return Probe.reading(lab.follow(lab.guests().getFirst(), log));
    }

    /** Here they are the guest's. */
    @Test
    @Override
    void windowsAreListedTopmostFirstWithTheHostsProcessIds() {
        List<Window> windows = hands.desktop().windows().list(TestDesktop.soon());

        assertThat(windows).extracting(Window::title).containsExactly("Première 窓", "Other");
        assertThat(windows).extracting(Window::focused).containsExactly(true, false);
        assertThat(Scratch.firstLine(lab.exec(
                        lab.guests().getFirst(),
                        "cat",
                        "/proc/" + windows.getFirst().pid() + "/comm")))
                .startsWith("gjs");
    }

    @Override
    @AfterAll
    void stop() {
        try (Lab started = lab) {
            super.stop();
            assertThat(started.guests()).isEmpty();
        }
    }
}
