package dev.deskhand.bench.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The least that an editor does to ask a language server: one request at a time, on the calling thread. */
final class DirectLspClient {
    private static final String LENGTH = "Content-Length: ";

    private final ChildProcess server;
    private int ids;

    DirectLspClient(ChildProcess server, Path root, JsonNode options) {
        this.server = server;
        request(
                "initialize",
                TestArguments.of(
                        "{processId: null, rootUri: %s, initializationOptions: %s,"
                                + " capabilities: {textDocument: {hover: {contentFormat: ['markdown']}}}}",
                        root.toUri().toString(), options));
        tell("initialized", Json.object());
    }

    void tell(String method, JsonNode params) {
        send(Json.object().put("method", method).set("params", params));
    }

    JsonNode request(String method, JsonNode params) {
        int id = ++ids;
        send(Json.object().put("id", id).put("method", method).set("params", params));
        while (true) {
            JsonNode message = receive();
            if (!message.has("method") && message.path("id").asInt() == id) {
                return message.required("result");
            } else if (message.has("id")) {
                send(Json.object().putNull("result").set("id", message.get("id")));
            }
        }
    }

    private void send(ObjectNode message) {
        String body = Json.write(message.put("jsonrpc", "2.0"));
        try {
            server.input().write((LENGTH + body.getBytes(UTF_8).length + "\r\n\r\n" + body).getBytes(UTF_8));
            server.input().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode receive() {
        try {
            var header = new StringBuilder();
            while (header.indexOf("\r\n\r\n") < 0) {
                int next = server.output().read();
                if (next < 0) {
                    throw new IOException("the server ended: " + server.lastErrors(5));
                }
                header.append((char) next);
            }
            int length = Integer.parseInt(header.substring(LENGTH.length(), header.indexOf("\r")));
            return Json.MAPPER.readTree(server.output().readNBytes(length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
