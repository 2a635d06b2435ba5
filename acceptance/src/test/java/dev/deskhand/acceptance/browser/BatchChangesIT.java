package dev.deskhand.acceptance.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a batch says about its steps in a real browser. */
class BatchChangesIT {
    private static final String FORM = """
            data:text/html,<label>Name <input oninput="note.textContent='Name is taken'"></label><p id=note></p>
            <button onclick="this.textContent='Saved'">Save</button><button>Idle</button>""";

    private static final String ORDER = """
            <p id=note></p><button onclick="fetch('/last')">Last</button>
            <button onclick="fetch('/slow').then(reply => reply.text()).then(text => note.textContent = text)">Order</button>""";

    @AutoClose
    private static final ScratchUser USER = new ScratchUser();

    @AutoClose
    private final AssembledProduct product = new AssembledProduct();

    private final ToolClient client = ToolClient.of(product.toolbox().connect(USER.caller("a")));

    @BeforeEach
    void openForm() {
        client.ok("browse_open", "{url: %s}", FORM);
    }

    @Test
    void itReportsWhatEveryStepChangedThoughTheLastChangedNothing() {
        ToolReply reply = client.ok("batch", """
                {observe: 'changes', steps: [
                  {tool: 'browse_type', args: {target: 'label=Name', text: 'Ada'}},
                  {tool: 'browse_click', args: {target: 'Save'}},
                  {tool: 'browse_click', args: {target: 'Idle'}}]}""");

        assertThat(reply.text())
                .containsOnlyOnce("Name is taken")
                .contains("~ button \"Saved\"")
                .doesNotContain("Nothing changed");
    }

    @Test
    void itReportsEachPageUnderItsNameAlsoWhenALaterStepFails() {
        client.ok("browse_open", "{url: %s, page: 'other'}", FORM);

        ToolReply reply = client.call("batch", """
                {observe: 'changes', steps: [
                  {tool: 'browse_type', args: {page: 'main', target: 'label=Name', text: 'Ada'}},
                  {tool: 'browse_click', args: {page: 'other', target: 'Save'}},
                  {tool: 'browse_click', args: {target: 'e9999'}}]}""");

        assertThat(reply.failedWith("stale_ref").text())
                .containsSubsequence("Page main:", "Name is taken", "Page other:", "~ button \"Saved\"");
    }

    @Test
    void aFormThatIsFilledReportsWhatAnEarlyFieldBroughtUp() {
        ToolReply reply =
                client.ok("browse_fill", "{fields: {'label=Name': 'Ada'}, click: 'Idle', observe: 'changes'}");

        assertThat(reply.text()).contains("Name is taken");
    }

    @Test
    void aPageThatADialogStopsIsNotSaidToBeUnchanged() {
        ToolReply reply = client.ok("batch", """
                {observe: 'changes', steps: [
                  {tool: 'browse_click', args: {target: 'Save'}},
                  {tool: 'browse_eval', args: {expression: 'alert(1)'}}]}""");

        assertThat(reply.text())
                .contains("[not observed: page main shows the alert dialog")
                .doesNotContain("Nothing changed");
    }

    @Test
    void itWaitsForARequestThatAnEarlierStepBegan() throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        var lastStepRan = new CompletableFuture<Boolean>();
        site.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            byte[] body = (path.equals("/slow") ? "Ordered" : ORDER).getBytes(StandardCharsets.UTF_8);
            Runnable answer = () -> {
                try (exchange) {
                    exchange.getResponseHeaders().set("Content-Type", "text/html");
                    exchange.sendResponseHeaders(200, body.length);
                    exchange.getResponseBody().write(body);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
            if (path.equals("/slow")) {
                // The site is slower than the moment of quiet that a report waits for anyway.
                var _ = lastStepRan.thenRunAsync(answer, CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS));
            } else {
                answer.run();
                var _ = path.equals("/last") && lastStepRan.complete(true);
            }
        });
        site.start();
        try {
            client.ok(
                    "browse_open",
                    "{url: %s}",
                    "http://127.0.0.1:" + site.getAddress().getPort() + "/");

            ToolReply reply = client.ok("batch", """
                {observe: 'changes', steps: [
                  {tool: 'browse_click', args: {target: 'Order'}},
                  {tool: 'browse_click', args: {target: 'Last'}}]}""");

            assertThat(reply.text()).contains("+ paragraph \"Ordered\"");
        } finally {
            site.stop(0);
        }
    }

    @Test
    void aFailureOnAPageSaysWhetherInputWasSent() {
        client.ok(
                "browse_open",
                "{url: %s}",
                "data:text/html,<button disabled>Off</button><input type=checkbox onclick='return false'>");
        ToolConnection connection = product.toolbox().connect(USER.caller("a"));

        Result disabled = connection.call("browse_click", TestArguments.of("{target: 'Off'}"));
        Result refused = connection.call("browse_click", TestArguments.of("{target: 'css=input', checked: true}"));

        assertThat(List.of(disabled, refused)).allMatch(result -> result.failedWith(Code.NOT_ACTIONABLE));
        assertThat(disabled.failure().map(Failure::sent)).contains(Failure.Sent.NOTHING);
        assertThat(refused.failure().map(Failure::sent)).contains(Failure.Sent.SOMETHING);
    }
}
