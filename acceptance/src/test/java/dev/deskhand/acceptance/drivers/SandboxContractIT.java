package dev.deskhand.acceptance.drivers;

import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;

class SandboxContractIT extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract,
                HotkeyContract,
                SandboxLifecycleContract {
    private int probes;

    @Override
    protected TestDesktop open() {
        return TestDrivers.inSandbox(scratch, false);
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        String log = "probe" + ++probes;
        hands.desktop().launcher().command(options.command("/home/desk/exchange/" + log), TestDesktop.soon());
        return ProbeWindow.reading(hands.desktop().describe().exchange().resolve(log));
    }
}
