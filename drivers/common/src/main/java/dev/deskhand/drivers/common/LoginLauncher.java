package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import java.io.IOException;
import java.util.List;

/** Starts installed applications on the user's own desktop, where no command is run. They outlive Deskhand. */
public interface LoginLauncher extends AppLauncher {
    @Override
    default Started command(List<String> command, Deadline deadline) {
        throw DriverFailures.commandOutsideSandbox();
    }

    /** With no pipes for its output, since writing to one after Deskhand has gone would kill the program. */
    static Started start(ProcessBuilder builder, String program, String cure) {
        builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.DISCARD);
        try {
            Process process = builder.start();
            return new Started(process.pid(), process.onExit().thenApply(ended -> new Exit(ended.exitValue())));
        } catch (IOException e) {
            throw new Failure(Code.LAUNCH_FAILED, "cannot start " + program + ": " + e.getMessage(), cure, e);
        }
    }
}
