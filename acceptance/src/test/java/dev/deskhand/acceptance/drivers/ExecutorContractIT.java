package dev.deskhand.acceptance.drivers;

import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestDisplay;

class ExecutorContractIT extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract {
    private TestDisplay display;

    @Override
    protected TestDesktop open() {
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
    public ProbeWindow start(ProbeWindow.Options options) {
        return options.start(display);
    }
}
