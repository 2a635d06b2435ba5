package dev.deskhand.drivers.macos;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.InstalledApplications;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Starts applications through {@code open}, so that they are the user's and have their own permissions. */
record AppBundleLauncher(Environment environment) implements AppLauncher {
    @Override
    public Started application(String name, Deadline deadline) {
        List<Path> folders = List.of(
                new UserFolders(environment).user().resolve("Applications"),
                Path.of("/Applications"),
                Path.of("/System/Applications"));
        String bundle = name.strip().equalsIgnoreCase("Finder")
                ? "Finder"
                : InstalledApplications.find(name, folders, ".app").toString();
        var builder = ChildProcesses.detached(List.of("/usr/bin/open", "-a", bundle), environment)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        try {
            Process process = builder.start();
            return new Started(process.pid(), process.onExit().thenApply(ended -> new Exit(ended.exitValue(), "")));
        } catch (IOException e) {
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    "cannot start " + bundle + ": " + e.getMessage(),
                    "reinstall the application",
                    e);
        }
    }

    @Override
    public Started command(List<String> command, Deadline deadline) {
        throw DriverFailures.commandOutsideSandbox();
    }
}
