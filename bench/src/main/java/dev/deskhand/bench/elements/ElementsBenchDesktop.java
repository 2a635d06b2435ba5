package dev.deskhand.bench.elements;

import static org.awaitility.Awaitility.await;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A 1080p desktop with one program on it, and a Deskhand that has done nothing yet. */
final class ElementsBenchDesktop implements AutoCloseable {
    final TestDisplay display;
    final McpProcess deskhand;
    final long pid;

    /** Starts the program, waits for a window with the title if one is given, and then until the selector matches. */
    private ElementsBenchDesktop(ScratchUser scratch, String title, String ready, String... command) {
        display = TestDisplay.start(scratch, 1920, 1080);
        pid = display.start(command).pid();
        try (McpProcess stagehand = McpProcess.deskhand(scratch, display.environment())) {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> stagehand.ok("computer_windows", "{}").text().contains(title));
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> stagehand
                                    .call("computer_find", "{selector: %s, app_pid: %s, max_nodes: 200000}", ready, pid)
                                    .metadata()
                                    .path("matches")
                                    .asInt(0)
                            > 0);
        }
        deskhand = McpProcess.deskhand(scratch, display.environment());
    }

    static ElementsBenchDesktop widgetFactory(ScratchUser scratch) {
        return new ElementsBenchDesktop(scratch, "", "text_area[visible='true']", "gtk3-widget-factory");
    }

    /**
     * A table in Chromium; each row has a text, a link, a field and a button. Chromium offers in bulk only the page that
     * it had when it was first asked, so the page comes either before that or two seconds after its start.
     */
    static ElementsBenchDesktop page(ScratchUser scratch, int rows, boolean loadedFirst) {
        String body = IntStream.rangeClosed(1, rows)
                .mapToObj(
                        "<tr><td>Row %1$d<td><a href=#%1$d>Link %1$d</a><td><input aria-label='Field %1$d'><td><button>Button %1$d</button>"
                                ::formatted)
                .collect(Collectors.joining());
        Path page = ScratchUser.write(
                scratch.workspace().resolve(rows + ".html"),
                "<table>" + body
                        + "</table><script>onload = () => setTimeout(() => document.title = 'Rows', 2000)</script>");
        Path detour = ScratchUser.write(
                scratch.workspace().resolve("detour.html"),
                "<meta http-equiv=refresh content='2;url=" + rows + ".html'>");
        return new ElementsBenchDesktop(
                scratch,
                loadedFirst ? "Rows" : "",
                "button[name='Button " + rows + "']",
                "chromium",
                "--no-sandbox",
                "--test-type",
                "--no-first-run",
                "--disable-gpu",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--password-store=basic",
                "--force-renderer-accessibility",
                "--user-data-dir=" + scratch.root().resolve("profile" + rows),
                (loadedFirst ? page : detour).toUri().toString());
    }

    @Override
    public void close() {
        deskhand.close();
        display.close();
    }
}
