package dev.deskhand.agent.recovery;

/**
 * Where an open chain stands.
 *
 * @param attempt how often the step at {@code position} has acted
 * @param stalled whether it opened on a model's error
 */
record ChainState(int position, int attempt, int totalAttempts, boolean ended, boolean stalled) {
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
