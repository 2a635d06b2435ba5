package dev.deskhand.core.schema;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object with any keys and values of one type. */
record MapType(ValueType element) implements ValueType {
    @Override
    public ObjectNode schema() {
        return ValueType.schemaOf("object").set("additionalProperties", element.schema());
    }

    @Override
    public Map<String, Object> read(JsonNode given, Binding binding) {
        var values = new LinkedHashMap<String, Object>();
        for (var entry : AnyObjectType.objectIn(given).properties()) {
            try {
                values.put(entry.getKey(), element.read(entry.getValue(), binding.under(entry.getKey())));
            } catch (SchemaMismatch mismatch) {
                binding.skip(mismatch.under(entry.getKey()));
            }
        }
        return Collections.unmodifiableMap(values);
    }
}
