package dev.deskhand.core.tool;

import dev.deskhand.core.schema.RecordSchema;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/**
 * The declaration of one tool. Its schema, validation, help and documentation all come from here.
 *
 * @param description one or two short sentences, which every model reads on every turn
 * @param allowance the time limit of a tool with no {@code timeout_ms} argument; with one, the time added to it
 * @param lanes which earlier calls of the same caller it keeps behind, given its unchecked arguments
 * @param traits none for a tool that touches no desktop and no page
 */
public record Tool<A extends Record>(
        String name,
        String description,
        Class<A> arguments,
        Handler<A> handler,
        Effect effect,
        Duration allowance,
        BiFunction<JsonNode, CallerTools, CallOrdering> lanes,
        Optional<ToolTraits> traits) {

    private static final Duration DEFAULT_LIMIT = Duration.ofSeconds(60);

    /** Does a tool's work, and throws {@link Failure} when it cannot. */
    public interface Handler<A> {
        Result run(A arguments, Call call);
    }

    /** What a tool can do to the world, for hosts that ask the user before risky calls. */
    public enum Effect {
        READS,
        /** Changes something, but destroys nothing. */
        ADDS,
        CHANGES
    }

    public static <A extends Record> Tool<A> of(
            String name, Effect effect, String description, Class<A> arguments, Handler<A> handler) {
        BiFunction<JsonNode, CallerTools, CallOrdering> none = (_, _) -> CallOrdering.NONE;
        return new Tool<>(name, description, arguments, handler, effect, Duration.ZERO, none, Optional.empty());
    }

    public Tool<A> allowing(Duration time) {
        return new Tool<>(name, description, arguments, handler, effect, time, lanes, traits);
    }

    public Tool<A> in(CallOrdering fixed) {
        return in((_, _) -> fixed);
    }

    public Tool<A> in(BiFunction<JsonNode, CallerTools, CallOrdering> chosen) {
        return new Tool<>(name, description, arguments, handler, effect, allowance, chosen, traits);
    }

    public RecordSchema<A> schema() {
        return RecordSchema.of(arguments);
    }

    /** The arguments as a record, or an {@code invalid_arguments} failure. */
    public A bind(JsonNode given) {
        return schema().bind(given);
    }

    /** How long a call with these valid arguments may take, its wait in any queue included. */
    public Duration timeLimit(JsonNode given) {
        return schema().valueOf("timeout_ms", given)
                .map(millis -> allowance.plusMillis(((Number) millis).longValue()))
                .orElse(allowance.isZero() ? DEFAULT_LIMIT : allowance);
    }
}
