package dev.deskhand.agent.recovery;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Where an open chain stands. It is stored under the names that are given here.
 *
 * @param attempt how often the step at {@code position} has acted
 * @param stalled whether it opened on a model's error
 */
record ChainState(
        @JsonProperty("chainPosition") int position,
        @JsonProperty("attempt") int attempt,
        @JsonProperty("totalAttempts") int totalAttempts,
        @JsonProperty("ended") boolean ended,
        @JsonProperty("stalled") boolean stalled) {
    ChainState next(boolean acted) {
        return new ChainState(position + 1, 0, totalAttempts + (acted ? 1 : 0), false, stalled);
    }

    ChainState again() {
        return new ChainState(position, attempt + 1, totalAttempts + 1, false, stalled);
    }

    ChainState end() {
        return new ChainState(position, attempt, totalAttempts, true, stalled);
    }
}
