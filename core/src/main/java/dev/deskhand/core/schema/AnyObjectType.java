package dev.deskhand.core.schema;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object that something else will check. */
record AnyObjectType() implements ValueType {
    static ObjectNode objectIn(JsonNode given) {
        if (ValueType.unquoted(given) instanceof ObjectNode object) {
            return object;
        }
        throw ValueType.wrongKind(given, "an object", "{\"name\": \"value\"}");
    }

    @Override
    public ObjectNode schema() {
        return ValueType.schemaOf("object");
    }

    @Override
    public ObjectNode read(JsonNode given, Binding binding) {
        return objectIn(given);
    }
}
