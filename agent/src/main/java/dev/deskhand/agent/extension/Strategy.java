package dev.deskhand.agent.extension;

import dev.deskhand.agent.host.Host;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** One way to recover from a failure. */
public interface Strategy {
    /**
     * One use of a strategy.
     *
     * @param number counts from 0 within one step of a chain
     * @param config the step's {@code config}
     * @param stalled whether the session has stopped on a model's error, and waits to be started again
     * @param inject queues text for the model
     * @param deadline cancelled when the user writes or aborts
     */
    record Attempt(
            Caller caller,
            String session,
            Host host,
            Fault fault,
            int number,
            JsonNode config,
            boolean stalled,
            Consumer<String> inject,
            Deadline deadline) {}

    /** What a strategy made of a failure. */
    sealed interface Outcome {
        /** It has acted. If the failure comes again, the next step has it. */
        record Success(String message) implements Outcome {}

        /** The work is to be tried again after the delay. If the failure comes again, this step has it. */
        record Retry(Duration delay, String reason) implements Outcome {}

        /** It did nothing, so the next step has this failure. */
        record Next(String reason) implements Outcome {}

        record Abort(String reason) implements Outcome {}
    }

    /** A throw counts as {@link Outcome.Next}. */
    Outcome execute(Attempt attempt);
}
