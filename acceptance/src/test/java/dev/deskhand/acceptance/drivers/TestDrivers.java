package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;

import dev.deskhand.app.product.PlatformDrivers;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.ui.geometry.Size;
import java.util.List;

/** Opens desktops through the product's own drivers. */
final class TestDrivers {
    private TestDrivers() {}

    /** The drivers, under the configuration in each caller's files. */
    record Configured(DesktopDrivers drivers) {
        Desktop open(DesktopDrivers.Request request, Caller caller, Deadline deadline) {
            return drivers.open(request, caller, new LiveConfig(caller.workspace(), caller.folders()), deadline);
        }

        List<DoctorFinding> diagnose(Caller caller, Deadline deadline) {
            return drivers.diagnose(
                    ComputerSettings.BUILT_IN_PROVIDER,
                    caller,
                    new LiveConfig(caller.workspace(), caller.folders()),
                    deadline);
        }
    }

    static Configured drivers(ScratchUser scratch) {
        return new Configured(
                PlatformDrivers.create(scratch.children(), new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES)));
    }

    static TestDesktop on(ScratchUser scratch, TestDisplay display) {
        return new TestDesktop(
                drivers(scratch).open(new DesktopDrivers.Request.Native(), display.caller("test"), soon()));
    }

    static TestDesktop inSandbox(ScratchUser scratch, boolean network) {
        return new TestDesktop(drivers(scratch).open(sandbox(network), scratch.caller("test"), soon()));
    }

    static DesktopDrivers.Request sandbox(boolean network) {
        return new DesktopDrivers.Request.Sandbox("bubblewrap", "desktop", new Size(1280, 800), network);
    }
}
