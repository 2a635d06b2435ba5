package dev.deskhand.drivers.linux.launch;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.drivers.common.LoginLauncher;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;

/** Starts applications on the user's own desktop. They are the user's, so they outlive Deskhand. */
public record UserLauncher(Environment environment) implements LoginLauncher {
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
        var builder = ChildProcesses.detached(command, AtspiLaunchSettings.environment(environment))
                .directory(
                        folder.isAbsolute()
                                ? folder
                                : new UserFolders(environment).user().toFile())
                .redirectInput(new File("/dev/null"));
        deadline.check("looking for the application");
        return LoginLauncher.start(builder, program.toString(), "check " + entry.file());
    }
}
