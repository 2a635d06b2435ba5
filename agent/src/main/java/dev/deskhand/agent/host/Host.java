package dev.deskhand.agent.host;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import org.jspecify.annotations.Nullable;

/**
 * What Deskhand can have an agent host do to one of its sessions. Each action either happens or throws a
 * {@link Failure}, which is {@code not_supported} where the host has no way.
 */
public interface Host {
    /** A plain MCP client, which reports nothing and can be asked for nothing. */
    Host NONE = () -> "an MCP client";

    String name();

    /** Whether it offers its system prompt before every model request. If not, injected text joins the next answer. */
    default boolean offersSystemPrompt() {
        return false;
    }

    /** Whether it shows its model too little of an MCP server's instructions to hold a role's prompt. */
    default boolean cutsServerInstructions() {
        return false;
    }

    /** Whether {@link #retry} can work at all, so that nothing is prepared for it in vain. */
    default boolean retries() {
        return false;
    }

    /** Has the session go on with this text as a user's message. */
    default void prompt(String session, String text, Deadline deadline) {
        throw cannot("send a prompt");
    }

    /**
     * Has the session ask its model again after a failed request.
     *
     * @param note what to tell the model, where a host cannot ask without a new message
     * @param model {@code provider/model} to change to
     */
    default void retry(String session, String note, @Nullable String model, Deadline deadline) {
        throw cannot("repeat a model request");
    }

    /** Replaces the session's history with a summary, written by this model if one is named. */
    default void compact(String session, @Nullable String model, Deadline deadline) {
        throw cannot("compact a session");
    }

    /**
     * Shortens the tool outputs that the model is sent from now on.
     *
     * @param ratio the part of each output that stays
     * @param minChars outputs of at most this length stay whole
     * @return how many characters went
     */
    default long truncate(String session, double ratio, int minChars, Deadline deadline) {
        throw cannot("shorten a session's history");
    }

    default Judge judge() {
        throw cannot("start a judge's session");
    }

    private Failure cannot(String action) {
        return new Failure(Code.NOT_SUPPORTED, name() + " cannot " + action, "see docs/hosts.md");
    }
}
