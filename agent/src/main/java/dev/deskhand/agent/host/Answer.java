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
public record Answer(
        @Nullable String text,
        @Nullable JsonNode arguments,
        @Nullable String denial,
        @Nullable List<String> system,
        @Nullable String context) {
    public static final Answer NOTHING = new Answer(null, null, null, null, null);

    public static Answer withText(String text) {
        return new Answer(text, null, null, null, null);
    }

    public static Answer withArguments(JsonNode arguments) {
        return new Answer(null, arguments, null, null, null);
    }

    public static Answer denying(Failure why) {
        return new Answer(null, null, "Error: " + why.getMessage(), null, null);
    }

    public static Answer withSystem(List<String> system) {
        return new Answer(null, null, null, system, null);
    }

    public Answer plusContext(String more) {
        return more.isEmpty() ? this : new Answer(text, arguments, denial, system, more);
    }
}
