package dev.deskhand.core.tool;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** One use of a tool. */
public record Call(
        Tool<?> tool,
        JsonNode arguments,
        Caller caller,
        LiveConfig config,
        CallerTools tools,
        Deadline deadline,
        CallClient client,
        Turn turn,
        BatchObservation observation) {

    /** A call's place among its caller's other calls; see {@link CallOrdering}. */
    public record Turn(CompletableFuture<?> ahead, CompletableFuture<Boolean> passed) {
        public static final Turn FREE = new Turn(CompletableFuture.completedFuture(true), new CompletableFuture<>());

        public void await(Deadline deadline) {
            deadline.await(ahead, "waiting for this caller's earlier calls");
        }
    }

    public Call withDeadline(Deadline other) {
        return new Call(tool, arguments, caller, config, tools, other, client, turn, observation);
    }

    /** The same call, whose steps will share an observation. */
    public Call withObservation(BatchObservation other) {
        return new Call(tool, arguments, caller, config, tools, deadline, client, turn, other);
    }

    public Call withArguments(JsonNode other) {
        return new Call(tool, other, caller, config, tools, deadline, client, turn, observation);
    }

    /** One of this call's steps, which waits for no turn of its own. */
    public Call step(Tool<?> other, JsonNode given) {
        CallClient quiet = client.withoutProgress();
        return new Call(other, given, caller, config, tools, deadline, quiet, Turn.FREE, observation);
    }

    public Progress progress() {
        return client.progress();
    }

    /** What the client sent beside the arguments, as MCP's {@code _meta}; else an empty object. */
    public JsonNode meta() {
        return client.meta();
    }

    public <S extends Record> S settings(ConfigSection<S> section) {
        return config.section(section);
    }

    /** Lets the caller's later calls start, once this one has taken its place in a queue of its own. */
    public void passTurn() {
        turn.passed().complete(true);
    }
}
