package dev.deskhand.acceptance.runtime;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRequestsIT {
    private static final String ECHO = "/v1/tools/test_echo";
    private static final String HEAD =
            "POST " + ECHO + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + FixtureServer.TOKEN + "\r\n";

    @AutoClose
    private static final FixtureServer SERVER = new FixtureServer();

    private final URI url = SERVER.listener.url();

    @AfterEach
    void othersCarryOn() {
        assertThat(ToolReply.ofRest(Json.parse(
                                SERVER.post(ECHO, "{\"text\":\"é😀\"}").body()))
                        .text())
                .isEqualTo("é😀");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"text\": \"hunter2", "hunter2", "{} hunter2", "[\"hunter2\"]", "{\"txet\": \"hunter2\"}"})
    void aMalformedBodyIsRefusedWithoutBeingQuoted(String body) {
        var reply = SERVER.post(ECHO, body);
        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(ToolReply.ofRest(Json.parse(reply.body()))
                        .failedWith("invalid_arguments")
                        .text())
                .doesNotContain("hunter2");
    }

    @Test
    void deepNestingIsRefusedOnBothProtocols() {
        String deep = "[".repeat(100_000);
        assertThat(SERVER.post(ECHO, deep).body()).contains("nested over 200");
        assertThat(SERVER.post("/mcp", deep).body()).contains("-32700");
    }

    @Test
    void aBodyWithAByteOrderMarkReadsLikeACleanOneAndOneInLatin1IsRefused() throws IOException {
        assertThat(SERVER.post(ECHO, "\uFEFF{\"text\":\"a\"}\r\n").statusCode()).isEqualTo(200);
        try (var raw = new RawHttpConnection(url)) {
            assertThat(raw.write(HEAD + "Connection: close\r\nContent-Length: 12\r\n\r\n{\"text\":\"é\"}")
                            .rest())
                    .contains("400", "not valid UTF-8");
        }
    }

    @Test
    void whatIsNotHttpGetsACodedRefusal() throws IOException {
        try (var raw = new RawHttpConnection(url)) {
            assertThat(raw.write("\u0016\u0003\u0001 hello\r\n\r\n").rest())
                    .startsWith("HTTP/1.1 400")
                    .contains("protocol_error");
        }
        assertThat(RawHttpConnection.status(url, HEAD + "Transfer-Encoding: chunked", "", "zz"))
                .isEqualTo(400);
        assertThat(RawHttpConnection.status(url, "GET /health?token=%zz HTTP/1.1", "Host: localhost"))
                .isEqualTo(400);
    }

    @Test
    void anOversizedBodyIsRefusedBeforeItIsSent() throws IOException {
        try (var raw = new RawHttpConnection(url)) {
            assertThat(raw.write(HEAD + "Connection: close\r\nContent-Length: 17000000\r\n\r\n")
                            .rest())
                    .startsWith("HTTP/1.1 413")
                    .contains("too_large", "16 MiB");
        }
    }

    @Test
    void anOversizedBodyOfUnstatedLengthIsRefusedAtTheLimit() throws IOException {
        int size = (16 << 20) + 1;
        try (var raw = new RawHttpConnection(url)) {
            raw.write(HEAD + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(size) + "\r\n"
                    + " ".repeat(size));
            assertThat(raw.status()).isEqualTo(413);
        }
    }

    @Test
    void oversizedHeadersAreRefused() throws IOException {
        assertThat(RawHttpConnection.status(url, HEAD + "X-Long: " + "x".repeat(17_000)))
                .isEqualTo(431);
    }

    @Test
    void requestsThatTrickleAreEndedWhileOthersAreServed() throws IOException {
        try (var headers = new RawHttpConnection(url).write(HEAD + "X-Slow: ");
                var body = new RawHttpConnection(url).write(HEAD + "Content-Length: 100000\r\n\r\n")) {
            patiently().until(() -> {
                othersCarryOn();
                return headers.trickleEnded();
            });
            assertThat(body.status()).isEqualTo(408);
        }
    }

    @Test
    void unknownPathsToolsMethodsAndCallerNamesHaveTheirOwnStatus() {
        assertThat(SERVER.post("/v2/nothing", "").statusCode()).isEqualTo(404);
        var misspelt = SERVER.post("/v1/tools/test_ecko", "");
        assertThat(misspelt.statusCode()).isEqualTo(404);
        assertThat(misspelt.body()).contains("the nearest is test_echo");
        assertThat(SERVER.begin("GET", ECHO, "").join().headers().firstValue("Allow"))
                .contains("POST");
        assertThat(SERVER.post(ECHO, "{\"text\":\"a\"}", "Deskhand-Caller", "a b")
                        .statusCode())
                .isEqualTo(400);
        assertThat(SERVER.post("/v1/tools/test_error_handling", "").statusCode())
                .isEqualTo(422);
    }
}
