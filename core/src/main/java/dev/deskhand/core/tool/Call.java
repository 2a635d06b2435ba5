package dev.deskhand.core.tool;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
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
    public interface Turn {
        Turn FREE = new Turn() {
            @Override
            public void await(Deadline deadline) {}

            @Override
            public void pass() {}
        };

        void await(Deadline deadline);

        void pass();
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
        turn.pass();
    }
}
