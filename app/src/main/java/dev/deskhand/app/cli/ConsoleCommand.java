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
import dev.deskhand.server.relay.RuntimeConnector;
import dev.deskhand.server.relay.RuntimeStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Open the console in your browser, signed in. Starts the shared runtime if needed.")
final class ConsoleCommand extends Subcommand {
    private static final Duration OPENER_TIME = Duration.ofSeconds(3);

    @Option(names = "--print", description = "Print the link instead. It works once, within a minute.")
    private boolean print;

    @Override
    public Integer call() {
        UserFolders homes = terminal.homes();
        var _ = new RuntimeRequest(terminal, false, null).send("ping", Json.object());
        String url = Installation.connector(terminal.environment())
                .status()
                .map(RuntimeStatus::url)
                .orElseThrow(() -> RuntimeConnector.unavailable("has just ended", "try again"));
        String link = url + "/#ticket=" + ConsoleTickets.issue(homes);
        if (print) {
            terminal.text().println(link);
        } else {
            open(link, homes);
            terminal.text().println("Opening the console, at " + url);
        }
        return 0;
    }

    /** Through a private file, because other users can read a program's arguments. The browser outlives this command. */
    private void open(String link, UserFolders homes) {
        Path opener =
                terminal.environment().program("xdg-open").orElseThrow(() -> noBrowser("xdg-open is not installed"));
        Path page = homes.run().resolve("console.html");
        String html =
                "<!doctype html><title>Deskhand</title><meta http-equiv=\"refresh\" content=\"0;url=" + link + "\">";
        try {
            PrivateFiles.replace(page, html.getBytes(UTF_8));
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
