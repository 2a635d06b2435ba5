package dev.deskhand.core.schema;

import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A boolean. */
record BooleanType() implements ValueType {
    @Override
    public ObjectNode schema() {
        return ValueType.schemaOf("boolean");
    }

    @Override
    public Boolean read(JsonNode given, Binding binding) {
        return switch (given.isValueNode() ? given.asString().strip().toLowerCase(Locale.ROOT) : "") {
            case "true" -> true;
            case "false" -> false;
            default -> throw ValueType.wrongKind(given, "true or false", "true");
        };
    }
}
