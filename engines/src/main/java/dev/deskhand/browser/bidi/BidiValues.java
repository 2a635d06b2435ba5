package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.TabEvent;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Puts the protocol's values and log entries into words, as a console would print them. */
final class BidiValues {
    private static final int MOST_MEMBERS = 20;
    private static final int DEEPEST = 4;

    private BidiValues() {}

    static TabEvent.Logged logged(JsonNode entry) {
        JsonNode frame = entry.at("/stackTrace/callFrames/0");
        String url = frame.path("url").asString("");
        String text = entry.path("text").asString("");
        if (!entry.path("type").asString("").equals("console")) {
            boolean error = entry.path("level").asString("").equals("error");
            // The protocol counts lines from 0.
            String place = url.isEmpty()
                    ? ""
                    : "\n    at " + frame.path("functionName").asString("") + " (" + url + ":"
                            + (frame.path("lineNumber").asInt(0) + 1) + ")";
            // Firefox's own complaints, as about CORS, come the same way as what a script threw.
            boolean thrown = text.matches("(?is)(uncaught exception|[\\w.$]*):.*");
            return new TabEvent.Logged(!error ? "warning" : thrown ? "pageerror" : "error", text + place, url);
        }
        String method = entry.path("method").asString("log");
        boolean hasError = entry.path("args")
                .valueStream()
                .anyMatch(value -> value.path("type").asString("").equals("error"));
        String shown = hasError
                ? text
                : entry.path("args").valueStream().map(BidiValues::textOf).collect(Collectors.joining(" "));
        return new TabEvent.Logged(method.equals("warn") ? "warning" : method, shown, url);
    }

    static String textOf(JsonNode value) {
        return textOf(value, 0);
    }

    private static String textOf(JsonNode value, int depth) {
        String type = value.path("type").asString("");
        JsonNode inner = value.path("value");
        if (type.equals("node")) {
            return "<" + inner.path("localName").asString("node") + ">";
        } else if (!inner.isArray() || depth >= DEEPEST) {
            return inner.isValueNode() ? inner.asString() : type;
        }
        boolean named = type.equals("object") || type.equals("map");
        var shown = new StringJoiner(", ", named ? "{" : "[", named ? "}" : "]");
        inner.valueStream()
                .limit(MOST_MEMBERS)
                .forEach(member -> shown.add(
                        named
                                ? member.path(0).asString("(key)") + ": " + textOf(member.path(1), depth + 1)
                                : textOf(member, depth + 1)));
        return (inner.size() > MOST_MEMBERS ? shown.add("…") : shown).toString();
    }
}
