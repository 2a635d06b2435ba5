package dev.deskhand.drivers;

import dev.deskhand.testkit.Probe;
import dev.deskhand.testkit.TestDisplay;

class NativeContractIT extends DesktopContract {
    private TestDisplay display;

    @Override
    Hands open() {
        display = TestDisplay.start(scratch);
        return Hands.on(scratch, display);
    }

    @Override
    Probe start(Probe.Options options) {
        return options.start(display);
    }
}
