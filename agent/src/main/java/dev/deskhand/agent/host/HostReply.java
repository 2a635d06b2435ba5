package dev.deskhand.agent.host;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a host is to do about an event. A null member leaves that thing as it is.
 *
 * @param text the user's message, without the markers that switch functions on
 * @param denial why the tool must not run
 * @param context text for the model, from a host that does not offer its system prompt
 */
public record HostReply(
        @Nullable String text,
        @Nullable JsonNode arguments,
        @Nullable String denial,
        @Nullable List<String> system,
        @Nullable String context) {
    public static final HostReply NOTHING = new HostReply(null, null, null, null, null);

    public static HostReply withText(String text) {
        return new HostReply(text, null, null, null, null);
    }

    public static HostReply withArguments(JsonNode arguments) {
        return new HostReply(null, arguments, null, null, null);
    }

    public static HostReply denying(Failure why) {
        return new HostReply(null, null, "Error: " + why.getMessage(), null, null);
    }

    public static HostReply withSystem(List<String> system) {
        return new HostReply(null, null, null, system, null);
    }

    public HostReply plusContext(String more) {
        return more.isEmpty() ? this : new HostReply(text, arguments, denial, system, more);
    }
}
