package dev.deskhand.drivers.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.drivers.atspi.Exposure;
import dev.deskhand.drivers.launch.Applications;
import java.util.List;

/** Starts programs inside a sandbox. They end with it. */
record SandboxLauncher(Sandbox sandbox) implements Launcher {
    private static final int MAX_COMMAND_CHARS = 1 << 20;

    /** The sandbox shares the host's /usr, and nothing of the user's own applications. */
    @Override
    public Started application(String name, Deadline deadline) {
        var shared = new Applications(Recipe.INSIDE.with("XDG_DATA_HOME", "/usr/local/share"));
        return command(shared.find(name).command(), deadline);
    }

    /** The process id is 0 if the program ended before we could look. */
    @Override
    public Started command(List<String> command, Deadline deadline) {
        if (command.isEmpty() || command.getFirst().isEmpty()) {
            throw Failure.invalid("the command names no program", "give the program, then its arguments");
        }
        if (command.stream().anyMatch(word -> word.indexOf('\0') >= 0)) {
            throw Failure.invalid("the command holds a NUL character", "remove it");
        }
        if (command.stream().mapToLong(word -> word.length() + 1).sum() > MAX_COMMAND_CHARS) {
            throw new Failure(Code.TOO_LARGE, "the command is over 1 MB", "pass the data through the exchange folder");
        }
        sandbox.awaitAccessibility(deadline);
        Init.Job job = sandbox.init().run(Exposure.command(command, Recipe.INSIDE));
        long pid = sandbox.hostPid().applyAsLong(sandbox.await(job.pid(), deadline));
        return new Started(pid, job.exit().thenApply(code -> new Exit(code, sandbox.lastWords(job.id()))));
    }
}
