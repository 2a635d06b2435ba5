package dev.deskhand.acceptance.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Gesture.Button;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NativeContractIT extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract,
                HotkeyContract {
    private TestDisplay display;

    @Override
    protected TestDesktop open() {
        display = TestDisplay.start(scratch);
        return TestDrivers.on(scratch, display);
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        return options.start(display);
    }

    @Test
    void dragsThatOutrunTheWindowManagerKeepEveryStep() {
        for (int drag = 0; drag < 100; drag++) {
            probe.forget();
            hands.send(new Gesture.Drag(DOT, DOT.plus(new Point(200, 0)), Button.LEFT, Duration.ZERO, List.of()));
            probe.awaitEvents("release", 1);

            assertThat(probe.events("motion"))
                    .extracting(ProbeWindow.Event::x)
                    .containsSubsequence(80, 105, 130, 155, 180, 205, 230, 255);
        }
    }
}
