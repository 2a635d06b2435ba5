package dev.deskhand.server.mcp;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class McpSessionTest {
    private static final String MODERN = "'io.modelcontextprotocol/protocolVersion': '2026-07-28'";

    record Nothing() {}

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final List<JsonNode> notifications = new CopyOnWriteArrayList<>();
    private final McpSession session =
            new McpSession(new Toolbox(List.of(family()), List.of()).connect(scratch.caller("a")), "1");

    private static ToolFamily family() {
        return new ToolFamily() {
            @Override
            public String name() {
                return "t";
            }

            @Override
            public List<Tool<?>> tools() {
                return List.of(
                        Tool.of(
                                "t_look",
                                Tool.Effect.READS,
                                "Looks.",
                                Nothing.class,
                                (_, _) -> Result.of("seen \uD83D")
                                        .with("title", "\uD83D")
                                        .with(new Result.Image("image/png", new byte[] {1, 2, 3}))),
                        Tool.of(
                                "t_ask",
                                Tool.Effect.READS,
                                "Asks.",
                                Nothing.class,
                                (_, call) ->
                                        Result.of(call.meta().path("threadId").asString("none") + " "
                                                + call.client()
                                                        .sampler()
                                                        .map(model -> model.complete(
                                                                "Be brief.", "Well?", 9, call.deadline()))
                                                        .orElse("no model"))),
                        Tool.of("t_wait", Tool.Effect.CHANGES, "Waits.", Nothing.class, (_, call) -> {
                            call.progress().report(1, 2, "half");
                            return call.deadline().await(new CompletableFuture<Result>(), "waiting");
                        }));
            }
        };
    }

    private static JsonNode written(McpMessage message) {
        var bytes = new ByteArrayOutputStream();
        message.writeTo(bytes);
        return Json.MAPPER.readTree(bytes.toByteArray());
    }

    private CompletableFuture<Optional<JsonNode>> send(String message) {
        return session.receive(TestArguments.of(message), note -> notifications.add(written(note)))
                .thenApply(reply -> reply.map(McpSessionTest::written));
    }

    private JsonNode ask(String message) {
        return send(message).join().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"2024-11-05,2024-11-05", "2025-06-18,2025-06-18", "1999-01-01,2025-11-25"})
    void theHandshakeEchoesAKnownVersionAndIgnoresUnknownCapabilities(String asked, String agreed) {
        JsonNode reply = ask("{id: 1, method: 'initialize', params: {protocolVersion: '" + asked
                + "', capabilities: {a: {b: [{}]}}}}");
        assertThat(reply.at("/result/protocolVersion").asString()).isEqualTo(agreed);
    }

    @Test
    void anUnknownStatelessVersionIsAnsweredWithThoseThatWork() {
        JsonNode error = ask("{id: 1, method: 'tools/list', params: {_meta: {" + MODERN.replace("2026", "2030") + "}}}")
                .path("error");
        assertThat(error.path("code").asInt()).isEqualTo(-32022);
        assertThat(error.at("/data/supported/0").asString()).isEqualTo("2026-07-28");
    }

    @Test
    void aResultIsWellFormedTextThenImagesWithItsMetadataAside() {
        assertThat(ask("{id: 'x', method: 'tools/call', params: {name: 't_look'}}"))
                .isEqualTo(TestArguments.of("""
                {jsonrpc: '2.0', id: 'x', result: {
                  content: [{type: 'text', text: 'seen \uFFFD'}, {type: 'image', mimeType: 'image/png', data: 'AQID'}],
                  isError: false, _meta: {'deskhand/metadata': {title: '\uFFFD'}}}}"""));
    }

    @Test
    void toolsSayWhetherTheyChangeAnything() {
        assertThat(ask("{id: 1, method: 'tools/list'}").findValues("annotations"))
                .containsExactly(
                        TestArguments.of("{readOnlyHint: true}"),
                        TestArguments.of("{readOnlyHint: true}"),
                        TestArguments.of("{readOnlyHint: false, destructiveHint: true}"));
    }

    @Test
    void progressIsReportedAndACancelledCallIsStillAnsweredAfterAHandshake() {
        var waiting = send("{id: 7, method: 'tools/call', params: {name: 't_wait', _meta: {progressToken: 'p'}}}");
        patiently().until(() -> !notifications.isEmpty());
        assertThat(notifications.getFirst().path("params"))
                .isEqualTo(TestArguments.of("{progressToken: 'p', progress: 1.0, total: 2.0, message: 'half'}"));
        assertThat(send("{method: 'notifications/cancelled', params: {requestId: '7'}}")
                        .join())
                .isEmpty();
        assertThat(waiting).isNotDone();
        send("{method: 'notifications/cancelled', params: {requestId: 7}}").join();
        ToolReply.ofMcp(waiting.join().orElseThrow().path("result")).failedWith("cancelled");
    }

    @Test
    void aToolSeesTheRequestsMetaAndHasNoModelUnlessOneWasOffered() {
        assertThat(ask("{id: 1, method: 'tools/call', params: {name: 't_ask', _meta: {threadId: 't1'}}}")
                        .at("/result/content/0/text")
                        .asString())
                .isEqualTo("t1 no model");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            result: {content: {type: 'text', text: 'yes'}}   | none yes
            result: {content: [{type: 'text', text: 'yes'}]} | none yes
            error: {code: -1, message: 'User rejected'}      | Error: permission_denied
            """)
    void aToolCanAskTheModelOfAClientThatOffersSampling(String answer, String text) {
        ask("{id: 1, method: 'initialize', params: {capabilities: {sampling: {}}}}");
        var waiting = send("{id: 2, method: 'tools/call', params: {name: 't_ask'}}");
        patiently().until(() -> !notifications.isEmpty());
        JsonNode question = notifications.getFirst();
        assertThat(question.path("method").asString()).isEqualTo("sampling/createMessage");
        assertThat(question.at("/params/messages/0/content/text").asString()).isEqualTo("Well?");
        assertThat(send("{id: " + question.path("id") + ", " + answer + "}").join())
                .isEmpty();
        assertThat(waiting.join().orElseThrow().at("/result/content/0/text").asString())
                .startsWith(text);
    }

    @Test
    void aCancelledStatelessCallGetsNoReply() {
        var waiting = send("{id: 7, method: 'tools/call', params: {name: 't_wait', _meta: {" + MODERN + "}}}");
        send("{method: 'notifications/cancelled', params: {requestId: 7}}").join();
        assertThat(waiting.join()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {id: 1, method: 'resources/list'}          | -32601
            {id: 1, method: 'tools/call', params: {}}  | -32602
            {id: 1, method: 'tools/call', params: 'x'} | -32602
            {id: {}, method: 'ping'}                   | -32600
            {id: 1}                                    | -32600
            []                                         | -32600
            5                                          | -32600
            """)
    void aFaultInTheProtocolGetsItsCode(String message, int code) {
        assertThat(ask(message).at("/error/code").asInt()).isEqualTo(code);
    }

    @Test
    void anArrayOfMessagesGetsAnArrayOfReplies() {
        assertThat(ask("[{id: 1, method: 'ping'}, {method: 'notifications/initialized'}, {id: 2, method: 'ping'}]")
                        .findValuesAsString("id"))
                .containsExactly("1", "2");
    }
}
