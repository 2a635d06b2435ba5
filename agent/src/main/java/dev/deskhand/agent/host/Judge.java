package dev.deskhand.agent.host;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import org.jspecify.annotations.Nullable;

/** Puts one question to a model, in a fresh session that has no tools and is ended afterwards. */
public interface Judge {
    /**
     * What a judge is asked.
     *
     * @param caller the workspace, environment and role of the session that is being judged
     * @param session the host's id of that session
     * @param role the id of the child role that judges
     * @param instructions that role's prompt
     * @param model {@code provider/model}, with any alias resolved; null for the host's own choice
     * @param variant the reasoning effort, where a host has one
     */
    record Question(
            Caller caller,
            String session,
            String role,
            String instructions,
            @Nullable String model,
            @Nullable String variant,
            String prompt) {}

    /** The text of the model's last message. Throws a {@link Failure} if there is none by the deadline. */
    String ask(Question question, Deadline deadline);
}
