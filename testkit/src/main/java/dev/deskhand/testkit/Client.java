package dev.deskhand.testkit;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.toolbox.ToolConnection;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Calls tools, in this process or in the built product. */
public interface Client {
    CompletableFuture<Reply> submit(String tool, JsonNode arguments, Cancellation cancellation);

    /** A client of families in this process. */
    static Client of(ToolConnection connection) {
        return (tool, arguments, cancellation) -> connection
                .submit(tool, arguments, cancellation, CallClient.PLAIN)
                .thenApply(Reply::of);
    }

    /** Starts a call; the arguments are as in {@link Arguments#of}. */
    default CompletableFuture<Reply> begin(String tool, String arguments, Object... values) {
        return submit(tool, Arguments.of(arguments, values), new Cancellation());
    }

    default Reply call(String tool, String arguments, Object... values) {
        return begin(tool, arguments, values).join();
    }

    /** Makes a call that must succeed. */
    default Reply ok(String tool, String arguments, Object... values) {
        return call(tool, arguments, values).succeeded();
    }
}
