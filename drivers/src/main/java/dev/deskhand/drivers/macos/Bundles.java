package dev.deskhand.drivers.macos;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Launcher;
import dev.deskhand.drivers.portable.Installed;
import dev.deskhand.drivers.portable.Refusals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Starts applications through {@code open}, so that they are the user's and have their own permissions. */
record Bundles(Environment environment) implements Launcher {
    @Override
    public Started application(String name, Deadline deadline) {
        List<Path> folders = List.of(
                new Homes(environment).user().resolve("Applications"),
                Path.of("/Applications"),
                Path.of("/System/Applications"));
        String bundle = name.strip().equalsIgnoreCase("Finder")
                ? "Finder"
                : Installed.find(name, folders, ".app").toString();
        var builder = Children.apart(List.of("/usr/bin/open", "-a", bundle), environment)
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
        throw Refusals.commandOutsideSandbox();
    }
}
