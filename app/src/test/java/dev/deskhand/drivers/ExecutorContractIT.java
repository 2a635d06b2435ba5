package dev.deskhand.drivers;

import dev.deskhand.desktop.driver.Drivers;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.Probe;
import dev.deskhand.testkit.TestDisplay;

class ExecutorContractIT extends DesktopContract {
    private TestDisplay display;

    @Override
    Hands open() {
        display = TestDisplay.start(scratch);
        var executor = ExecutorProcess.start(scratch, display.environment());
        scratch.configure(executor.configuration());
        return new Hands(Hands.drivers(scratch)
                .open(new Drivers.Request.Remote(executor.url(), "linux"), scratch.caller("test"), Hands.soon()));
    }

    @Override
    Probe start(Probe.Options options) {
        return options.start(display);
    }
}
