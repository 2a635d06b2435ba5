package dev.deskhand.iii.bus;

import java.util.Arrays;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The W3C trace context of an invocation, which its result and the calls made for it carry on. */
public record TraceContext(String parent, String baggage) {
    public static final TraceContext NONE = new TraceContext("", "");

    static TraceContext of(JsonNode message) {
        return new TraceContext(
                message.path("traceparent").asString(""),
                message.path("baggage").asString(""));
    }

    /** The value of one member of the baggage, without its properties. */
    public Optional<String> member(String key) {
        return Arrays.stream(baggage.split(","))
                .map(member -> member.split(";", 2)[0].split("=", 2))
                .filter(pair -> pair.length == 2 && pair[0].strip().equals(key))
                .map(pair -> pair[1].strip())
                .findFirst();
    }

    ObjectNode addTo(ObjectNode message) {
        if (!parent.isEmpty()) {
            message.put("traceparent", parent);
        }
        return baggage.isEmpty() ? message : message.put("baggage", baggage);
    }
}
