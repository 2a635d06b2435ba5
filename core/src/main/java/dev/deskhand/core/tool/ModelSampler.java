package dev.deskhand.core.tool;

import dev.deskhand.core.time.Deadline;

/** A model that a tool can put a question to. */
public interface ModelSampler {
    /** The text of the model's answer, or a failure that says why there is none. */
    String complete(String system, String prompt, int maxTokens, Deadline deadline);
}
