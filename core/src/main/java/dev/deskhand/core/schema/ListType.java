package dev.deskhand.core.schema;

import dev.deskhand.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An array. A lone string stands for an array of one where the elements are strings. */
record ListType(ValueType element, ValueBounds bounds) implements ValueType {
    @Override
    public ObjectNode schema() {
        return ValueType.schemaOf("array").set("items", element.schema());
    }

    @Override
    public List<Object> read(JsonNode given, Binding binding) {
        JsonNode array = ValueType.unquoted(given);
        if (!array.isArray()) {
            boolean ofStrings = element instanceof TextType || element instanceof EnumType;
            if (!ofStrings || !given.isString()) {
                throw ValueType.wrongKind(
                        given,
                        "an array",
                        ofStrings ? "[\"a\", \"b\"]" : element instanceof NumberType ? "[1, 2]" : "[{…}]");
            }
            array = Json.array().add(given);
        }
        bounds.checkLength(array.size(), "items");
        var values = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            String index = Integer.toString(i);
            try {
                values.add(element.read(array.path(i), binding.under(index)));
            } catch (SchemaMismatch mismatch) {
                binding.skip(mismatch.under(index));
            }
        }
        return List.copyOf(values);
    }
}
