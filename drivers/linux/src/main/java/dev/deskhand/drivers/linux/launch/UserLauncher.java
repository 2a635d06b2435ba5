package dev.deskhand.drivers.linux.launch;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.drivers.common.DriverFailures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts applications on the user's own desktop. They are the user's, so they outlive Deskhand. */
public record UserLauncher(Environment environment) implements AppLauncher {
    @Override
    public Started application(String name, Deadline deadline) {
        var applications = new DesktopEntries(environment);
        DesktopEntry entry = applications.find(name);
        var command = new ArrayList<>(AtspiLaunchSettings.command(entry.command(), environment));
        Path program = applications
                .program(command.getFirst())
                .orElseThrow(() -> new Failure(
                        Code.LAUNCH_FAILED,
                        entry.file() + " names the program " + Texts.quote(command.getFirst()) + ", which is missing",
                        "reinstall the application"));
        command.set(0, program.toString());
        File folder = new File(entry.get("Path"));
        // No pipes: writing to one after Deskhand has gone would kill the program.
        var builder = ChildProcesses.detached(command, AtspiLaunchSettings.environment(environment))
                .directory(
                        folder.isAbsolute()
                                ? folder
                                : new UserFolders(environment).user().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        deadline.check("looking for the application");
        try {
            Process process = builder.start();
            return new Started(process.pid(), process.onExit().thenApply(ended -> new Exit(ended.exitValue(), "")));
        } catch (IOException e) {
            throw new Failure(
                    Code.LAUNCH_FAILED, "cannot start " + program + ": " + e.getMessage(), "check " + entry.file(), e);
        }
    }

    @Override
    public Started command(List<String> command, Deadline deadline) {
        throw DriverFailures.commandOutsideSandbox();
    }
}
