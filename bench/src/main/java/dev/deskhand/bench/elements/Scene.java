package dev.deskhand.bench.elements;

import static org.awaitility.Awaitility.await;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A 1080p desktop with one program on it, and a Deskhand that has done nothing yet. */
final class Scene implements AutoCloseable {
    final TestDisplay display;
    final McpProcess deskhand;
    final long pid;

    /** Starts the program, and returns once the selector matches in it. */
    private Scene(Scratch scratch, String ready, String... command) {
        display = TestDisplay.start(scratch, 1920, 1080);
        pid = display.start(command).pid();
        try (McpProcess stagehand = McpProcess.deskhand(scratch, display.environment())) {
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

    static Scene widgetFactory(Scratch scratch) {
        return new Scene(scratch, "text_area[visible='true']", "gtk3-widget-factory");
    }

    /** A table in Chromium; each row has a text, a link, a field and a button. */
    static Scene page(Scratch scratch, int rows) {
        String body = IntStream.rangeClosed(1, rows)
                .mapToObj(
                        "<tr><td>Row %1$d<td><a href=#%1$d>Link %1$d</a><td><input aria-label='Field %1$d'><td><button>Button %1$d</button>"
                                ::formatted)
                .collect(Collectors.joining());
        Path page = Scratch.write(
                scratch.workspace().resolve(rows + ".html"), "<title>Rows</title><table>" + body + "</table>");
        return new Scene(
                scratch,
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
                page.toUri().toString());
    }

    @Override
    public void close() {
        deskhand.close();
        display.close();
    }
}
