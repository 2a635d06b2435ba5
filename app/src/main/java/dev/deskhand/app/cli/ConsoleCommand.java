package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.server.console.ConsoleTickets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Open the console in your browser, signed in. Starts the shared runtime if needed.")
final class ConsoleCommand implements Callable<Integer> {
    private static final Duration OPENER_TIME = Duration.ofSeconds(3);

    private final Terminal terminal;

    @Option(names = "--print", description = "Print the link instead. It works once, within a minute.")
    private boolean print;

    ConsoleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        UserFolders homes = terminal.homes();
        String url = runtimeUrl();
        String link = url + "/#ticket=" + ConsoleTickets.issue(homes);
        if (print) {
            terminal.text().println(link);
        } else {
            open(link, homes);
            terminal.text().println("Opening the console, at " + url);
        }
        return 0;
    }

    private String runtimeUrl() {
        var _ = new RuntimeRequest(terminal, false).send("ping", Json.object());
        return Installation.connector(terminal.environment())
                .status()
                .orElseThrow(
                        () -> new Failure(Code.RUNTIME_UNAVAILABLE, "the shared runtime has just ended", "try again"))
                .url();
    }

    /** Through a private file, because other users can read a program's arguments. The browser outlives this command. */
    private void open(String link, UserFolders homes) {
        Path opener =
                terminal.environment().program("xdg-open").orElseThrow(() -> noBrowser("xdg-open is not installed"));
        Path page = homes.run().resolve("console.html");
        try {
            PrivateFiles.replace(
                    page,
                    ("<!doctype html><title>Deskhand</title><meta http-equiv=\"refresh\" content=\"0;url=" + link
                                    + "\">")
                            .getBytes(UTF_8));
            Process opening = ChildProcesses.detached(
                            List.of(opener.toString(), page.toString()), terminal.environment())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            opening.getOutputStream().close();
            if (Deadline.after(OPENER_TIME).completes(opening.onExit()) && opening.exitValue() != 0) {
                throw noBrowser("xdg-open found no browser");
            }
        } catch (IOException e) {
            throw noBrowser(PrivateFiles.explain(e));
        }
    }

    private static Failure noBrowser(String why) {
        return new Failure(Code.NOT_SUPPORTED, why, "open the link that `deskhand console --print` gives");
    }
}
