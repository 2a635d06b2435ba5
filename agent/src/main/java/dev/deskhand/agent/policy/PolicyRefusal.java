package dev.deskhand.agent.policy;

import dev.deskhand.core.failure.Failure;
import java.util.Optional;

/**
 * Why a call may not simply go ahead.
 *
 * @param failure what the model is told if nobody is asked
 * @param question what to ask the user, if their consent would do
 */
public record PolicyRefusal(Failure failure, Optional<String> question) {
    public static PolicyRefusal outright(Failure failure) {
        return new PolicyRefusal(failure, Optional.empty());
    }
}
