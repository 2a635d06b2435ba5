package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the programs behind channels, each for a limited time. */
record ChannelProgramRunner(ChildProcesses children, ChannelPlatform platform, Caller caller) {
    static final Duration LIMIT = Duration.ofSeconds(10);

    /** A program, its arguments, and the variables that it gets beyond the caller's. */
    record Invocation(Path program, List<String> arguments, Map<String, String> variables) {}

    /** How a program ended, and the last line of its error output. */
    record Exit(int code, String complaint) {}

    Optional<Invocation> find(String name, Map<String, String> variables, List<String> arguments) {
        return caller.environment().program(name).map(program -> new Invocation(program, arguments, variables));
    }

    /** The script must be a constant, with no double quote in it, that takes its data from the variables. */
    Optional<Invocation> powerShell(String script, Map<String, String> variables) {
        String line =
                "$ErrorActionPreference = 'Stop'; " + Texts.oneLine(script).strip();
        List<String> arguments = List.of("-NoProfile", "-NonInteractive", "-Command", line);
        return windowsProgram("WindowsPowerShell/v1.0/powershell.exe")
                .map(program -> new Invocation(program, arguments, variables));
    }

    Optional<Path> windowsProgram(String inSystemFolder) {
        return Stream.of("SystemRoot", "SYSTEMROOT", "windir", "WINDIR")
                .flatMap(name -> caller.environment().get(name).stream())
                .map(root -> Path.of(root, "System32", inSystemFolder))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Those that were found, or a failure if none was. */
    static List<Invocation> installed(Stream<Optional<Invocation>> known, String otherwise, String cure) {
        List<Invocation> present = known.flatMap(Optional::stream).toList();
        if (present.isEmpty()) {
            throw new Failure(Code.DRIVER_UNAVAILABLE, otherwise, cure);
        }
        return present;
    }

    /** Tries each in turn until one succeeds, since a player or a toast's sender may be installed without its server. */
    void runFirstThatWorks(List<Invocation> candidates) {
        String complaint = "";
        for (Invocation invocation : candidates) {
            Exit exit = run(invocation, new byte[0]);
            if (exit.code() == 0) {
                return;
            } else if (complaint.isEmpty()) {
                complaint = invocation.program().getFileName() + " ended with code " + exit.code() + " ("
                        + Texts.cut(exit.complaint(), 200) + ")";
            }
        }
        throw new Failure(
                Code.DRIVER_UNAVAILABLE,
                complaint,
                "start the host from your desktop session, and let it pass that session's variables on");
    }

    Exit run(Invocation invocation, byte[] input) {
        var variables = new HashMap<>(caller.environment().variables());
        variables.putAll(invocation.variables());
        var command = new ArrayList<>(invocation.arguments());
        command.addFirst(invocation.program().toString());
        try (ChildProcess child = children.start(command, caller.workspace(), new Environment(variables))) {
            // Either pipe can fill, and a blocked pipe would pin the carrier of a virtual thread.
            Thread.ofPlatform().daemon().start(() -> feed(child, input));
            Thread.ofPlatform().daemon().start(() -> drain(child));
            if (!Deadline.after(LIMIT).completes(child.exit())) {
                throw new Failure(
                        Code.TIMEOUT,
                        invocation.program().getFileName() + " was ended after " + LIMIT.toSeconds() + " s",
                        "have it finish sooner");
            }
            int code = child.exit().join();
            return new Exit(code, code == 0 ? "" : child.lastErrors(1));
        } catch (IOException | IllegalArgumentException _) {
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    invocation.program() + " did not start",
                    "check that it and the workspace exist, and that its variables have proper names");
        }
    }

    private static void feed(ChildProcess child, byte[] input) {
        try (OutputStream pipe = child.input()) {
            pipe.write(input);
        } catch (IOException _) {
            // It need not read its input.
        }
    }

    private static void drain(ChildProcess child) {
        try {
            child.output().transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // The pipe closes when it ends.
        }
    }
}
