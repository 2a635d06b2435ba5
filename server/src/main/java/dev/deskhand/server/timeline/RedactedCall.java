package dev.deskhand.server.timeline;

import dev.deskhand.core.schema.SchemaField;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What may be kept of a call's arguments and result. It keeps only what it knows to be harmless. */
final class RedactedCall {
    private static final int MAX_VALUE_CHARS = 120;
    private static final int MAX_TEXT_CHARS = 300;

    /** The user and password in a URL. */
    private static final Pattern LOGIN = Pattern.compile("://[^/\\s]+@");

    private final Map<String, String> arguments = new LinkedHashMap<>();
    private boolean withheld;

    RedactedCall(Call call) {
        for (SchemaField field : call.tool().schema().fields()) {
            JsonNode given = call.arguments().path(field.name());
            if (!given.isMissingNode() && !given.isNull()) {
                arguments.put(field.name(), describe(field, given));
            }
        }
        // Text under a misspelt name may be anything.
        long named =
                call.arguments().valueStream().filter(value -> !value.isNull()).count();
        withheld |= !call.arguments().isObject() || named > arguments.size();
    }

    Map<String, String> arguments() {
        return arguments;
    }

    /**
     * The result's first line. The lines after it hold programs' content, where typed text comes back as a field's value;
     * and a reply to withheld arguments may quote them.
     */
    String of(Result result) {
        if (withheld) {
            return "";
        }
        String line = result.text().lines().findFirst().orElse("");
        int content = line.indexOf(Texts.UNTRUSTED);
        return shorten(content < 0 ? line : line.substring(0, content), MAX_TEXT_CHARS);
    }

    private String describe(SchemaField field, JsonNode given) {
        if (!field.verbatim() && isPlain(field.schema()) && isPlainValue(given)) {
            return shorten(given.isString() ? given.asString() : given.toString(), MAX_VALUE_CHARS);
        }
        withheld = true;
        if (given.isString()) {
            return Texts.count(Texts.length(given.asString()), "character");
        }
        return given.isContainer() ? Texts.count(given.size(), "item") : "hidden";
    }

    /** Objects, such as the steps of a batch, may hold typed text at any depth. Each step is a call of its own here. */
    private static boolean isPlain(JsonNode schema) {
        return switch (schema.path("type").asString("")) {
            case "string", "integer", "number", "boolean" -> true;
            case "array" -> isPlain(schema.path("items"));
            default -> false;
        };
    }

    private static boolean isPlainValue(JsonNode given) {
        return given.isValueNode() || (given.isArray() && given.valueStream().allMatch(JsonNode::isValueNode));
    }

    private static String shorten(String text, int max) {
        return Texts.wellFormed(Texts.oneLine(Texts.cut(LOGIN.matcher(text).replaceAll("://…@"), max)));
    }
}
