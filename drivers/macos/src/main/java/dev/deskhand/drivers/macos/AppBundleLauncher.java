package dev.deskhand.drivers.macos;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.InstalledApplications;
import dev.deskhand.drivers.common.LoginLauncher;
import java.nio.file.Path;
import java.util.List;

/** Starts applications through {@code open}, so that they are the user's and have their own permissions. */
record AppBundleLauncher(Environment environment) implements LoginLauncher {
    @Override
    public Started application(String name, Deadline deadline) {
        List<Path> folders = List.of(
                new UserFolders(environment).user().resolve("Applications"),
                Path.of("/Applications"),
                Path.of("/System/Applications"));
        String bundle = name.strip().equalsIgnoreCase("Finder")
                ? "Finder"
                : InstalledApplications.find(name, folders, ".app").toString();
        var builder = ChildProcesses.detached(List.of("/usr/bin/open", "-a", bundle), environment);
        return LoginLauncher.start(builder, bundle, "reinstall the application");
    }
}
