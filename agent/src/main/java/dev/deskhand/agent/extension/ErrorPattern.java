package dev.deskhand.agent.extension;

import dev.deskhand.core.caller.Caller;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Recognises failures that the built-in patterns do not. */
public interface ErrorPattern {
    /** The error is a model's error object, or the output of a failed tool. */
    Optional<Fault> match(JsonNode error, Caller caller);
}
