package dev.deskhand.acceptance.drivers;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.app.product.PlatformDrivers;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A process that owns a sandbox, for tests that kill it or run it in namespaces of their own. */
final class SandboxOwnerProcess {
    private SandboxOwnerProcess() {}

    public static void main(String[] arguments) throws IOException {
        boolean network = arguments[0].equals("network");
        var drivers = PlatformDrivers.create(new ChildProcesses(), new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES));
        Caller caller = Caller.of("owner", Path.of("").toAbsolutePath(), new Environment(System.getenv()));
        Deadline deadline = Deadline.after(Duration.ofMinutes(2));
        var request = new DesktopDrivers.Request.Sandbox("bubblewrap", "desktop", new Size(640, 480), network);
        try (Desktop desktop =
                drivers.open(request, caller, new LiveConfig(caller.workspace(), caller.folders()), deadline)) {
            if (network) {
                tryAddresses(desktop, deadline);
            } else {
                desktop.launcher()
                        .command(List.of("sh", "-c", "trap '' TERM HUP; setsid sleep 600 & sleep 600"), deadline);
                System.out.println("ready");
                System.in.read();
            }
        } catch (Failure e) {
            System.out.println(e.getMessage());
        }
    }

    /** Only ever run in a network namespace that the test made, where this listener is the only one. */
    private static void tryAddresses(Desktop desktop, Deadline deadline) throws IOException {
        HttpServer listener = HttpServer.create(new InetSocketAddress(0), 0);
        listener.start();
        for (String address : List.of("192.0.2.1", "10.0.2.2", "127.0.0.1")) {
            String connect =
                    "exec 3<>/dev/tcp/" + address + "/" + listener.getAddress().getPort();
            var exit = desktop.launcher()
                    .command(List.of("timeout", "20", "bash", "-c", connect), deadline)
                    .exit();
            System.out.println(address + (exit.join().code() == 0 ? " reached" : " closed"));
        }
        listener.stop(0);
    }
}
