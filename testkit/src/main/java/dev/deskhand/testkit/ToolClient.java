package dev.deskhand.testkit;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.toolbox.ToolConnection;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Calls tools, in this process or in the built product. */
public interface ToolClient {
    CompletableFuture<ToolReply> submit(String tool, JsonNode arguments, Cancellation cancellation);

    /** A client of families in this process. */
    static ToolClient of(ToolConnection connection) {
        return (tool, arguments, cancellation) -> connection
                .submit(tool, arguments, cancellation, CallClient.PLAIN)
                .thenApply(ToolReply::of);
    }

    /** Starts a call; the arguments are as in {@link TestArguments#of}. */
    default CompletableFuture<ToolReply> begin(String tool, String arguments, Object... values) {
        return submit(tool, TestArguments.of(arguments, values), new Cancellation());
    }

    default ToolReply call(String tool, String arguments, Object... values) {
        return begin(tool, arguments, values).join();
    }

    /** Makes a call that must succeed. */
    default ToolReply ok(String tool, String arguments, Object... values) {
        return call(tool, arguments, values).succeeded();
    }
}
