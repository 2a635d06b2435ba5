package dev.deskhand.drivers.sandbox;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.drivers.atspi.Exposure;
import dev.deskhand.drivers.launch.Applications;
import java.util.List;

/** Starts programs inside a sandbox. They end with it. */
record SandboxLauncher(Sandbox sandbox) implements Launcher {

    /** The sandbox shares the host's /usr, and nothing of the user's own applications. */
    @Override
    public Started application(String name, Deadline deadline) {
        var shared = new Applications(Recipe.INSIDE.with("XDG_DATA_HOME", "/usr/local/share"));
        return command(shared.find(name).command(), deadline);
    }

    /** The process id is 0 if the program ended before we could look. */
    @Override
    public Started command(List<String> command, Deadline deadline) {
        Launcher.check(command);
        sandbox.awaitAccessibility(deadline);
        Init.Job job = sandbox.init().run(Exposure.command(command, Recipe.INSIDE));
        long pid = sandbox.hostPid().applyAsLong(sandbox.await(job.pid(), deadline));
        return new Started(pid, job.exit().thenApply(code -> new Exit(code, sandbox.lastWords(job.id()))));
    }
}
