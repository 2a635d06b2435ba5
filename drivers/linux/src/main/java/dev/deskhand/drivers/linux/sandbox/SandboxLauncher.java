package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.drivers.linux.launch.DesktopEntries;
import java.util.List;

/** Starts programs inside a sandbox. They end with it. */
record SandboxLauncher(BubblewrapSandbox sandbox) implements AppLauncher {
    /** The sandbox shares the host's /usr, and nothing of the user's own applications. */
    @Override
    public Started application(String name, Deadline deadline) {
        var shared = new DesktopEntries(BubblewrapCommand.INSIDE.with("XDG_DATA_HOME", "/usr/local/share"));
        return command(shared.find(name).command(), deadline);
    }

    /** The process id is 0 if the program ended before we could look. */
    @Override
    public Started command(List<String> command, Deadline deadline) {
        AppLauncher.check(command);
        sandbox.provideSettings();
        // The accessibility bus answers, or is known to be missing, a moment after the start.
        sandbox.await(sandbox.init.accessible, deadline);
        SandboxInit.Job job = sandbox.init.run(AtspiLaunchSettings.command(command, BubblewrapCommand.INSIDE));
        long pid = sandbox.hostPid().applyAsLong(sandbox.await(job.pid(), deadline));
        return new Started(
                pid, job.exit().thenApply(end -> new Exit(end.code(), sandbox.output(job.id()), end.leftNothing())));
    }
}
