package dev.deskhand.core.schema;

import dev.deskhand.core.json.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One kind of JSON value: how it is described, and how it is read, forgiving slips whose meaning is plain. */
sealed interface ValueType
        permits TextType, NumberType, BooleanType, EnumType, ListType, MapType, AnyObjectType, RecordSchema {
    ObjectNode schema();

    /** The Java value. Throws {@link SchemaMismatch}. */
    Object read(JsonNode given, Binding binding);

    static ValueType of(Type type, ValueBounds bounds, boolean verbatim) {
        if (type instanceof ParameterizedType generic) {
            Type[] parameters = generic.getActualTypeArguments();
            ValueType element = of(parameters[parameters.length - 1], ValueBounds.NONE, verbatim);
            return generic.getRawType() == Map.class ? new MapType(element) : new ListType(element, bounds);
        }
        Class<?> plain = (Class<?>) type;
        if (plain == String.class) {
            return new TextType(bounds, verbatim);
        } else if (plain == boolean.class || plain == Boolean.class) {
            return new BooleanType();
        } else if (plain == ObjectNode.class) {
            return new AnyObjectType();
        } else if (plain.isEnum()) {
            return EnumType.of(plain);
        } else if (plain.isRecord()) {
            return RecordSchema.of(plain.asSubclass(Record.class));
        }
        return NumberType.of(plain, bounds);
    }

    static ObjectNode schemaOf(String type) {
        return Json.object().put("type", type);
    }

    /** The JSON inside a string, since models often quote what should be bare; any other value as it is. */
    static JsonNode unquoted(JsonNode given) {
        if (!given.isString()) {
            return given;
        }
        try {
            JsonNode inner = Json.parse(given.stringValue());
            return inner.isMissingNode() ? given : inner;
        } catch (JacksonException _) {
            return given;
        }
    }

    /** Names the kind of the given value and never the value, which may be text that must not be echoed. */
    static SchemaMismatch wrongKind(JsonNode given, String wanted, String example) {
        String kind = switch (given.getNodeType()) {
            case ARRAY -> "an array";
            case OBJECT -> "an object";
            case NUMBER -> "a number";
            case BOOLEAN -> "a boolean";
            case STRING -> "a string";
            default -> "null";
        };
        return new SchemaMismatch("must be " + wanted + ", not " + kind, "write it like " + example);
    }
}
