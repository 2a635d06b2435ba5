package dev.deskhand.acceptance.console;

import static dev.deskhand.testkit.ScriptedModel.submit;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.codex.CodexUser;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A graph that another process runs, as the console of the shared runtime draws it. */
@Tag("heavy")
class ConsoleGraphsIT {
    @AutoClose
    private final ConsoleFixture fixture = new ConsoleFixture(false);

    @AutoClose
    private final CodexUser codex = new CodexUser(fixture.scratch);

    @Test
    void thePersonIsNotifiedSeesTheGraphAndApprovesAnOutcome() {
        Path notices = fixture.scratch.root().resolve("notices.jsonl");
        fixture.scratch.configure(
                "graph: {approvals: {required_for: [releaser]}}\nnotifications: {channels: [{kind: file, path: "
                        + notices + "}]}");
        codex.role("coder", "name: Coder\nprompt: You write code.\n");
        codex.role("releaser", "name: Releaser\nprompt: You decide on releases.\n");
        var docsDone = new CompletableFuture<JsonNode>();
        codex.model()
                .on("node_id: build", submit("done", "built"))
                .on(
                        "node_id: docs",
                        request -> docsDone.thenApply(
                                        _ -> submit("done", "written").answer(request))
                                .join())
                .on("node_id: review", submit("approve", "Ready to ship as <next-version>"))
                .on("node_id: announce", submit("done", "told"));
        ToolClient parent = CodexUser.calling(
                McpProcess.deskhand(fixture.scratch, codex.environment()), codex.meta("parent", codex.executable()));
        parent.ok("graph_declare", """
                {declaration: {version: 3, name: 'release', nodes: [
                  {id: 'build', agent: 'coder', prompt: 'Build.', outcomes: [{id: 'done'}]},
                  {id: 'docs', agent: 'coder', prompt: 'Write.', outcomes: [{id: 'done'}]},
                  {id: 'review', agent: 'releaser', prompt: 'Review.', outcomes: [{id: 'approve'}, {id: 'revise'}]},
                  {id: 'announce', agent: 'coder', prompt: 'Tell.', outcomes: [{id: 'done'}]}],
                 edges: [{from: 'build', to: 'review', outcome: 'done'}, {from: 'build', to: 'docs', outcome: 'done'},
                  {from: 'review', to: 'build', outcome: 'revise'}, {from: 'review', to: 'announce', outcome: 'approve'},
                  {from: 'docs', to: 'announce', outcome: 'done'}],
                 loop_groups: [{id: 'polish', nodes: ['build', 'review'], max_traversals: 2, continuation_outcome: 'revise', exit_outcome: 'approve'}]}}
                """);

        Page console = fixture.signedIn(new Browser.NewPageOptions().setViewportSize(1280, 640));
        for (String state : List.of("build settled", "docs running", "review attention", "announce pending")) {
            console.locator("[data-node=%s][data-state=%s]".formatted((Object[]) state.split(" ")))
                    .waitFor();
        }
        assertThat(console.locator("#graph-notices").textContent()).contains("Ready to ship as <next-version>");
        patiently().untilAsserted(() -> assertThat(notices).content().contains("approval_pending", "release/review"));
        console.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/console-graph.png")));
        docsDone.complete(Json.object());
        console.locator("[data-node=docs][data-state=settled]").waitFor();
        assertThat(codex.model().turns("node_id: announce")).isZero();

        ConsoleFixture.button(console, "Approve").click();

        console.locator("[data-node=announce][data-state=settled]").waitFor();
        assertThat(parent.ok("graph_wait", "{graph_id: 'release'}").text())
                .contains("\"status\":\"complete\"", "\"decided_by\":\"console\"");
        patiently()
                .untilAsserted(() -> assertThat(notices)
                        .content()
                        .contains("dispatch_progress", "loop_complete", "dispatch_complete"));
    }
}
