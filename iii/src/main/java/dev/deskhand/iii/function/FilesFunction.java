package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Result;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.session.BusSessions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** {@code computer::files}, which is {@code computer_files} on the worker's own directory. */
record FilesFunction(BusSessions sessions, BusTools tools) {
    enum Verb {
        LIST,
        PUT,
        GET
    }

    record Transfer(
            @Inline SessionRequest of,
            @Arg Verb action,

            @Arg(value = "In the worker's directory; get defaults to .deskhand/out", min = 0) @Nullable
            String path,

            @Arg(value = "In ~/exchange; put defaults to path's name", min = 0) @Nullable
            String name,

            @Arg(value = "Default 15000", min = 1, max = 120_000) @Nullable
            Long timeoutMs) {}

    void offerAt(ComputerFunctions functions) {
        functions.offer("computer::files", Transfer.class, this::transfer);
    }

    /** The original worker has no such function, so the reply is the tool's metadata, and a failure keeps its code. */
    private Object transfer(Transfer transfer) {
        ObjectNode arguments = Json.object()
                .put("session_id", sessions.named(transfer.of.sessionId()).id())
                .put("action", transfer.action.name().toLowerCase(Locale.ROOT))
                .put("path", transfer.path)
                .put("name", transfer.name)
                .put("timeout_ms", transfer.timeoutMs);
        Result result = tools.connection()
                .submit("computer_files", arguments, new Cancellation(), CallClient.PLAIN.unordered())
                .join();
        if (!result.ok()) {
            throw BusError.handler(result.failure().map(Failure::getMessage).orElse(result.text()));
        }
        return result.with("ok", true).with("detail", result.text()).metadata();
    }
}
