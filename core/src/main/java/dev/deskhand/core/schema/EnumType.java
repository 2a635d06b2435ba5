package dev.deskhand.core.schema;

import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One constant of an enum, by its name in any case. */
record EnumType(Map<String, Object> choices) implements ValueType {
    static EnumType of(Class<?> type) {
        var choices = new LinkedHashMap<String, Object>();
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            choices.put(
                    name.equals(constant.toString()) ? name.toLowerCase(Locale.ROOT) : constant.toString(), constant);
        }
        return new EnumType(choices);
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = ValueType.schemaOf("string");
        choices.keySet().forEach(schema.putArray("enum")::add);
        return schema;
    }

    @Override
    public Object read(JsonNode given, Binding binding) {
        String name = given.isString() ? given.stringValue().strip() : given.toString();
        for (var choice : choices.entrySet()) {
            if (choice.getKey().equalsIgnoreCase(name)) {
                return choice.getValue();
            }
        }
        throw new SchemaMismatch(
                "cannot be " + Texts.quote(Texts.cut(name, 40)), "use one of " + String.join(", ", choices.keySet()));
    }
}
