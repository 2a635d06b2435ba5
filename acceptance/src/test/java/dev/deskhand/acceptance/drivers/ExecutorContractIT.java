package dev.deskhand.acceptance.drivers;

import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestDisplay;

class ExecutorContractIT extends DesktopContract {
    private TestDisplay display;

    @Override
    TestDesktop open() {
        display = TestDisplay.start(scratch);
        var executor = ExecutorProcess.start(scratch, display.environment());
        scratch.configure(executor.configuration());
        return new TestDesktop(TestDrivers.drivers(scratch)
                .open(
                        new DesktopDrivers.Request.Remote(executor.url(), "linux"),
                        scratch.caller("test"),
                        TestDesktop.soon()));
    }

    @Override
    ProbeWindow start(ProbeWindow.Options options) {
        return options.start(display);
    }
}
