package dev.deskhand.browser.cdp;

import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** One session of the protocol: the browser, whose id is empty, a tab, or a frame that has a process of its own. */
record CdpSession(CdpConnection connection, String id) {
    CompletableFuture<JsonNode> send(CdpCommand command) {
        return connection.send(id, command);
    }

    JsonNode call(CdpCommand command, Deadline deadline) {
        deadline.checkCancelled();
        return deadline.await(send(command), "waiting for the browser to answer");
    }

    /** Sends a command whose answer changes nothing for us. */
    void tell(CdpCommand command) {
        var _ = send(command);
    }

    void listen(BiConsumer<String, JsonNode> listener) {
        connection.listen(id, listener);
    }

    /** The session that an event about attaching or detaching names. */
    CdpSession named(JsonNode event) {
        return new CdpSession(connection, event.path("sessionId").asString(""));
    }
}
