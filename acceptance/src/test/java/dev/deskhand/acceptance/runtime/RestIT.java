package dev.deskhand.acceptance.runtime;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The built runtime, driving a real display over HTTP. */
class RestIT {
    private static final String CALLER = "Deskhand-Caller";
    private static final ScratchUser SCRATCH = new ScratchUser();

    private static ProbeWindow probe;
    private static RuntimeProcess runtime;

    @BeforeAll
    static void start() {
        TestDisplay display = TestDisplay.start(SCRATCH);
        probe = ProbeWindow.titled("Target").at(50, 50).start(display);
        runtime = new RuntimeProcess(SCRATCH, display.environment().with("DESKHAND_TOKEN", "chosen"));
    }

    @AfterAll
    static void stop() {
        runtime.close();
        SCRATCH.close();
    }

    @Test
    void successiveRequestsAreOneCallerAndNoOtherCanUseItsScreenshotsOrSessions() {
        ToolReply shot = runtime.rest().ok("computer_screenshot", "{}");
        assertThat(shot.picture().getWidth()).isPositive();
        String click = "{x: 200, y: 200, screenshot_id: '" + shot.string("screenshot_id") + "'}";
        probe.forget();

        runtime.rest(CALLER, "other").call("computer_click", click).failedWith("stale_screenshot");
        runtime.rest().ok("computer_click", click);
        assertThat(probe.awaitEvents("release", 1)).hasSize(1);

        String session =
                runtime.rest(CALLER, "owner").ok("computer_start", "{}").string("session_id");
        runtime.rest(CALLER, "other")
                .call("computer_screenshot", "{session_id: %s}", session)
                .failedWith("no_such_session");
    }

    @Test
    void eventsAndMetricsCountACallAndHoldNoneOfItsText() {
        List<String> events = listen("?caller=http:typist");
        runtime.rest(CALLER, "typist").ok("computer_type", "{text: 'hunter2', window_id: %s}", probe.windowId());
        probe.awaitText("hunter2");

        patiently()
                .untilAsserted(() -> assertThat(String.join("\n", events))
                        .contains("event: call-finished", "\"tool\":\"computer_type\""));
        String metrics = runtime.get("/metrics").body();
        assertThat(metrics)
                .contains(
                        "deskhand_calls_seconds_count{outcome=\"ok\",tool=\"computer_type\"} 1", "deskhand_sessions ");
        assertThat(metrics + events).doesNotContain("hunter2");
    }

    @Test
    void editedSettingsTakeEffectAtOnceAndAnIdleSessionIsStopped() throws IOException {
        List<String> events = listen("?caller=http:idler&type=session-started,session-stopped");
        ToolClient idler = runtime.rest(CALLER, "idler");
        idler.ok("computer_start", "{}");
        Path config = SCRATCH.configure("computer: {max_screenshot_dimension: 320}\n");
        try {
            patiently()
                    .until(() -> idler.ok("computer_screenshot", "{}").picture().getWidth() == 320);
            SCRATCH.configure("computer: {idle_stop_ms: 100}\n");
            patiently()
                    .untilAsserted(() -> assertThat(String.join("\n", events))
                            .contains("session-started", "\"reason\":\"idle\"")
                            .doesNotContain("call-finished"));
            assertThat(idler.call("computer_screenshot", "{}")
                            .failedWith("no_such_session")
                            .text())
                    .contains("idle");
        } finally {
            Files.delete(config);
            patiently()
                    .until(() -> runtime.rest()
                                    .ok("computer_screenshot", "{}")
                                    .picture()
                                    .getWidth()
                            > 320);
        }
    }

    @Test
    void theOpenApiDocumentHasEachToolWithItsSchemaAndNoDanglingReference() {
        JsonNode document = Json.parse(runtime.get("/openapi.json").body());
        JsonNode tools = Json.parse(runtime.get("/v1/tools").body()).required("tools");
        assertThat(tools)
                .isNotEmpty()
                .allSatisfy(tool -> assertThat(document.path("paths")
                                .path("/v1/tools/" + tool.path("name").asString())
                                .at("/post/requestBody/content/application~1json/schema"))
                        .isEqualTo(tool.required("inputSchema")));
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(ref -> document.at(ref.substring(1)).isObject());
    }

    @Test
    void fiftyCallersAtOnceEachGetTheirOwnReply() {
        var replies = IntStream.range(0, 50)
                .mapToObj(i ->
                        runtime.rest(CALLER, "crowd" + i).begin("computer_screenshot", "{max_dimension: %s}", 100 + i))
                .toList();
        assertThat(replies.stream()
                        .map(reply -> reply.join().succeeded().picture().getWidth()))
                .containsExactlyElementsOf(IntStream.range(100, 150).boxed().toList());
    }

    private static List<String> listen(String query) {
        var lines = new CopyOnWriteArrayList<String>();
        Stream<String> stream = runtime.send(runtime.request("/v1/events" + query), HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
        Thread.startVirtualThread(() -> {
            try (stream) {
                stream.forEach(lines::add);
            } catch (UncheckedIOException _) {
                // The runtime has stopped.
            }
        });
        return lines;
    }
}
