package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The {@code error} of an invocation, ours or another worker's. */
public final class BusError extends RuntimeException {
    /** Ours alone and never on the wire: no answer came in time, or the connection went first. */
    public static final String UNANSWERED = "unanswered";

    public static final String NO_FUNCTION = "function_not_found";
    public static final String FAILED = "invocation_failed";

    private final String code;
    private final String description;

    public BusError(String code, String description) {
        super(code + ": " + description, null, false, false);
        this.code = code;
        this.description = description;
    }

    static BusError in(JsonNode message) {
        return new BusError(
                message.at("/error/code").asString(FAILED),
                message.at("/error/message").asString(""));
    }

    public String code() {
        return code;
    }

    /** Its code and words in full. */
    public String line() {
        return code + ": " + description;
    }

    /** Its code and words, fit to stand in a line of ours. */
    public String brief() {
        return Texts.oneLine(Texts.cut(line(), 300));
    }

    /** Whether the other side said nothing of the request itself. */
    public boolean isUndelivered() {
        return Set.of(UNANSWERED, NO_FUNCTION, "invocation_stopped", "invocation_error", "channel_send_failed")
                .contains(code);
    }

    /** The error that the protocol has for any failure of a function. */
    public static BusError handler(String words) {
        return new BusError(FAILED, "handler error: " + words);
    }

    ObjectNode toJson() {
        ObjectNode error = Json.object().put("code", code).put("message", Texts.wellFormed(description));
        // Callers expect the field with this code. A real trace would reach a model, so it goes to the log.
        return code.equals(FAILED) ? error.put("stacktrace", "") : error;
    }
}
