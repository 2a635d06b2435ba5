package dev.deskhand.drivers;

import dev.deskhand.testkit.Probe;

class SandboxContractIT extends DesktopContract {
    private int probes;

    @Override
    Hands open() {
        return Hands.inSandbox(scratch, false);
    }

    @Override
    Probe start(Probe.Options options) {
        String log = "probe" + ++probes;
        hands.desktop().launcher().command(options.command("/home/desk/exchange/" + log), Hands.soon());
        return Probe.reading(hands.desktop().describe().exchange().resolve(log));
    }
}
