package dev.deskhand.acceptance.drivers;

import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.Probe;

class SandboxContractIT extends DesktopContract {
    private int probes;

    @Override
    TestDesktop open() {
        return TestDrivers.inSandbox(scratch, false);
    }

    @Override
    Probe start(Probe.Options options) {
        String log = "probe" + ++probes;
        hands.desktop().launcher().command(options.command("/home/desk/exchange/" + log), TestDesktop.soon());
        return Probe.reading(hands.desktop().describe().exchange().resolve(log));
    }
}
