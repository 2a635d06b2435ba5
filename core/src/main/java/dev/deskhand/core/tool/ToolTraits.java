package dev.deskhand.core.tool;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/**
 * What a tool that works on a desktop or a page is to the order of calls, to the emergency stop and to flows. Each
 * family has an enum of these, and its recorder switches over that. The arguments are as yet unchecked.
 */
public interface ToolTraits {
    /** What a tool works on. */
    enum Surface {
        DESKTOP,
        PAGE
    }

    /** How a replay takes a step. */
    enum Replay {
        /** A flow may not hold it. */
        NEVER,
        PLAIN,
        /** It waits for what it names by itself, for as long as its {@code timeout_ms} says. */
        TIMED,
        /** It starts the session that later steps name by its label. */
        STARTS_SESSION
    }

    /** Declares a tool that has these traits. */
    default <A extends Record> Tool<A> tool(
            String name, Tool.Effect effect, String description, Class<A> arguments, Tool.Handler<A> handler) {
        BiFunction<JsonNode, CallerTools, CallOrdering> lanes = (given, _) -> ordering(given);
        return new Tool<>(name, description, arguments, handler, effect, Duration.ZERO, lanes, Optional.of(this));
    }

    Surface surface();

    CallOrdering ordering(JsonNode arguments);

    /** Whether the emergency stop refuses the call, and ends it if it is under way. */
    boolean pausable(JsonNode arguments);

    /** Whether its calls can leave steps in a recording. */
    boolean recorded();

    Replay replay(JsonNode arguments);
}
