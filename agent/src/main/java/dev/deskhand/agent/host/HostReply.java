package dev.deskhand.agent.host;

import dev.deskhand.agent.policy.PolicyRefusal;
import dev.deskhand.core.failure.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a host is to do about an event. A null member leaves that thing as it is.
 *
 * @param text the user's message, without the markers that switch functions on
 * @param denial why the tool must not run
 * @param question what to ask the user, whose consent lifts the denial
 * @param context text for the model, from a host that does not offer its system prompt
 */
public record HostReply(
        @Nullable String text,
        @Nullable JsonNode arguments,
        @Nullable String denial,
        @Nullable String question,
        @Nullable List<String> system,
        @Nullable String context) {
    public static final HostReply NOTHING = new HostReply(null, null, null, null, null, null);

    public static HostReply withText(String text) {
        return new HostReply(text, null, null, null, null, null);
    }

    public static HostReply withArguments(JsonNode arguments) {
        return new HostReply(null, arguments, null, null, null, null);
    }

    public static HostReply denying(Failure why) {
        return new HostReply(null, null, "Error: " + why.getMessage(), null, null, null);
    }

    /** A host that can ask, and is told yes, runs the call with these arguments. */
    public HostReply refusing(PolicyRefusal why) {
        return new HostReply(
                text,
                arguments,
                "Error: " + why.failure().getMessage(),
                why.question().orElse(null),
                system,
                context);
    }

    public static HostReply withSystem(List<String> system) {
        return new HostReply(null, null, null, null, system, null);
    }

    public HostReply plusContext(String more) {
        return more.isEmpty() ? this : new HostReply(text, arguments, denial, question, system, more);
    }
}
