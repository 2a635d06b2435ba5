package dev.deskhand.acceptance.runtime;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HttpMcpIT {
    private static final String SESSION = "Mcp-Session-Id";
    private static final String META =
            "_meta: {'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {}}";

    @AutoClose
    private final FixtureServer server = new FixtureServer();

    @Test
    void eachHandshakeIsACallerOfItsOwnUntilItIsDeleted() {
        String first = open();
        String caller = callerOf(SESSION, first);
        assertThat(callerOf(SESSION, first))
                .isEqualTo(caller)
                .doesNotContain(first)
                .isNotEqualTo(callerOf(SESSION, open()));

        assertThat(server.begin("DELETE", "/mcp", "", SESSION, first).join().statusCode())
                .isEqualTo(200);
        assertThat(server.fixtures.released).containsExactly(caller);
        assertThat(server.post("/mcp", call("test_simple_text"), SESSION, first).statusCode())
                .isEqualTo(404);
        assertThat(server.post("/mcp", call("test_simple_text"), SESSION, "0".repeat(64))
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void aRequestWithoutASessionIsTheCallerThatRestWouldBe() {
        var rest = server.post("/v1/tools/test_echo", "{\"text\":\"a\"}", "Deskhand-Caller", "job-1");
        assertThat(callerOf("Deskhand-Caller", "job-1"))
                .isEqualTo(ToolReply.ofRest(Json.parse(rest.body())).string("caller"))
                .isNotEqualTo(callerOf("Deskhand-Caller", "job-2"));
    }

    @Test
    void aCancellationReachesOnlyTheCallOfItsOwnSession() throws InterruptedException {
        String mine = open();
        String other = open();
        var cancelled = server.begin("POST", "/mcp", call("test_wait"), SESSION, mine);
        var spared = server.begin("POST", "/mcp", call("test_wait"), SESSION, other);
        server.fixtures.waiting.acquire(2);

        String cancel = json("{jsonrpc: '2.0', method: 'notifications/cancelled', params: {requestId: 7}}");
        assertThat(server.post("/mcp", cancel, SESSION, mine).statusCode()).isEqualTo(202);

        assertThat(cancelled.join().body()).contains("Error: cancelled");
        assertThat(server.fixtures.cancelled.availablePermits()).isOne();
        assertThat(spared).isNotDone();
    }

    @Test
    void aStatelessClientCancelsByHangingUp() throws IOException, InterruptedException {
        String body = json("{jsonrpc: '2.0', id: 1, method: 'tools/call', params: {name: 'test_wait', " + META + "}}");
        try (var raw = new RawHttpConnection(server.listener.url())) {
            raw.write(String.join(
                    "\r\n",
                    "POST /mcp HTTP/1.1",
                    "Host: localhost",
                    "Authorization: Bearer " + FixtureServer.TOKEN,
                    "Accept: application/json, text/event-stream",
                    "MCP-Protocol-Version: 2026-07-28",
                    "Mcp-Method: tools/call",
                    "Mcp-Name: test_wait",
                    "Content-Length: " + body.length(),
                    "",
                    body));
            server.fixtures.waiting.acquire();
        }
        assertThat(server.fixtures.cancelled.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void aGateThatClosesWhileTheRuntimeRunsHoldsForTheNextRequestAndTheCallerKeepsItsThings() {
        String session = open();
        server.scratch.configure("testUse: false\n");
        patiently()
                .untilAsserted(() -> assertThat(server.post("/mcp", call("test_simple_text"), SESSION, session)
                                .body())
                        .contains("policy_denied", "testUse is false"));
        assertThat(server.fixtures.released).isEmpty();
    }

    private String open() {
        return server.post(
                        "/mcp",
                        json("{jsonrpc: '2.0', id: 1, method: 'initialize', params: {protocolVersion: '2025-06-18'}}"))
                .headers()
                .firstValue(SESSION)
                .orElseThrow();
    }

    private String callerOf(String... headers) {
        String echo = json(
                "{jsonrpc: '2.0', id: 1, method: 'tools/call', params: {name: 'test_echo', arguments: {text: 'a'}}}");
        return ToolReply.ofMcp(
                        Json.parse(server.post("/mcp", echo, headers).body()).required("result"))
                .string("caller");
    }

    private static String call(String tool) {
        return json("{jsonrpc: '2.0', id: 7, method: 'tools/call', params: {name: '" + tool + "'}}");
    }

    private static String json(String brief) {
        return Json.write(TestArguments.of(brief));
    }
}
