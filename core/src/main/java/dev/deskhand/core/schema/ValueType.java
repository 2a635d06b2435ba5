package dev.deskhand.core.schema;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One kind of JSON value: how it is described, and how it is read, forgiving slips whose meaning is plain. */
interface ValueType {
    ObjectNode schema();

    /** The Java value. Throws {@link SchemaMismatch}. */
    Object read(JsonNode given, Binding binding);

    static ValueType of(Type type, ValueBounds bounds, boolean verbatim) {
        if (type instanceof ParameterizedType generic) {
            Type[] parameters = generic.getActualTypeArguments();
            ValueType element = of(parameters[parameters.length - 1], ValueBounds.NONE, verbatim);
            return generic.getRawType() == Map.class ? new MapType(element) : new ListType(element, bounds);
        }
        Class<?> plain = MethodType.methodType((Class<?>) type).wrap().returnType();
        if (plain == String.class) {
            return new TextType(bounds, verbatim);
        } else if (plain == Integer.class || plain == Long.class || plain == Double.class) {
            return new NumberType(plain, bounds);
        } else if (plain == Boolean.class) {
            return new PlainType("boolean", ValueType::booleanIn);
        } else if (plain == ObjectNode.class) {
            return new PlainType("object", ValueType::objectIn);
        } else if (plain.isEnum()) {
            return EnumType.of(plain);
        } else if (plain.isRecord()) {
            return RecordSchema.of(plain.asSubclass(Record.class));
        }
        throw new IllegalArgumentException(type + " cannot be an argument");
    }

    static ObjectNode schemaOf(String type) {
        return Json.object().put("type", type);
    }

    static ObjectNode objectIn(JsonNode given) {
        if (unquoted(given) instanceof ObjectNode object) {
            return object;
        }
        throw wrongKind(given, "an object", "{\"name\": \"value\"}");
    }

    private static Boolean booleanIn(JsonNode given) {
        return switch (given.isValueNode() ? given.asString().strip().toLowerCase(Locale.ROOT) : "") {
            case "true" -> true;
            case "false" -> false;
            default -> throw wrongKind(given, "true or false", "true");
        };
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

    /** A string: trimmed and not blank, unless it is verbatim. */
    record TextType(ValueBounds bounds, boolean verbatim) implements ValueType {
        @Override
        public ObjectNode schema() {
            return schemaOf("string");
        }

        @Override
        public String read(JsonNode given, Binding binding) {
            // Without its spelling (1.50, 1e3), a fraction cannot be made text again.
            Optional<String> spelling = binding.spelling();
            if (spelling.isEmpty() && !given.isString() && !given.isIntegralNumber()) {
                throw wrongKind(given, "a string", "\"text\"");
            }
            String written = spelling.orElseGet(given::asString);
            String text = verbatim ? written : written.strip();
            if (text.isEmpty() && !verbatim && bounds.min() != 0) {
                throw new SchemaMismatch("is blank", "give it a value or leave it out");
            }
            bounds.checkLength(Texts.length(text), "characters");
            return text;
        }

        boolean countsAsAbsent(JsonNode given) {
            boolean blank = given.isString() && given.stringValue().isBlank();
            return blank && !verbatim && bounds.min() == 0;
        }
    }

    /** An {@code int}, {@code long} or {@code double}. */
    record NumberType(Class<?> boxed, ValueBounds bounds) implements ValueType {

        @Override
        public ObjectNode schema() {
            return bounds.addTo(schemaOf(boxed == Double.class ? "number" : "integer"));
        }

        @Override
        public Object read(JsonNode given, Binding binding) {
            JsonNode number = unquoted(given);
            if (!number.isNumber()) {
                throw wrongKind(given, "a number", Long.toString(Math.max(bounds.min(), 1)));
            }
            double value = number.numberValue().doubleValue();
            if (!bounds.admits(value)) {
                throw new SchemaMismatch("is " + Texts.cut(number.toString(), 24), "give " + bounds);
            }
            if (!(Math.abs(value) <= (boxed == Integer.class ? Integer.MAX_VALUE : 0x1p53))) {
                throw new SchemaMismatch("is too large", "give a smaller number");
            }
            if (boxed == Double.class) {
                return value;
            } else if (value != Math.rint(value)) {
                throw new SchemaMismatch("is " + value, "give a whole number");
            }
            return boxed == Integer.class ? (Object) (int) value : (Object) (long) value;
        }
    }

    /** A boolean, or an object that something else will check. */
    record PlainType(String name, Function<JsonNode, Object> reader) implements ValueType {
        @Override
        public ObjectNode schema() {
            return schemaOf(name);
        }

        @Override
        public Object read(JsonNode given, Binding binding) {
            return reader.apply(given);
        }
    }

    /** One constant of an enum, by its name in any case. */
    record EnumType(Map<String, Object> choices) implements ValueType {
        static EnumType of(Class<?> type) {
            var choices = new LinkedHashMap<String, Object>();
            for (Object constant : type.getEnumConstants()) {
                String name = ((Enum<?>) constant).name();
                String own = constant.toString();
                choices.put(own.equals(name) ? name.toLowerCase(Locale.ROOT) : own, constant);
            }
            return new EnumType(choices);
        }

        @Override
        public ObjectNode schema() {
            ObjectNode schema = schemaOf("string");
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
                    "cannot be " + Texts.quote(name, 40), "use one of " + String.join(", ", choices.keySet()));
        }
    }

    /** An array. A lone string stands for an array of one where the elements are strings. */
    record ListType(ValueType element, ValueBounds bounds) implements ValueType {
        @Override
        public ObjectNode schema() {
            return schemaOf("array").set("items", element.schema());
        }

        @Override
        public List<Object> read(JsonNode given, Binding binding) {
            JsonNode array = unquoted(given);
            if (!array.isArray()) {
                boolean ofStrings = element instanceof TextType || element instanceof EnumType;
                if (!ofStrings || !given.isString()) {
                    String other = element instanceof NumberType ? "[1, 2]" : "[{…}]";
                    throw wrongKind(given, "an array", ofStrings ? "[\"a\", \"b\"]" : other);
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

    /** An object with any keys and values of one type. */
    record MapType(ValueType element) implements ValueType {
        @Override
        public ObjectNode schema() {
            return schemaOf("object").set("additionalProperties", element.schema());
        }

        @Override
        public Map<String, Object> read(JsonNode given, Binding binding) {
            var values = new LinkedHashMap<String, Object>();
            for (var entry : objectIn(given).properties()) {
                try {
                    values.put(entry.getKey(), element.read(entry.getValue(), binding.under(entry.getKey())));
                } catch (SchemaMismatch mismatch) {
                    binding.skip(mismatch.under(entry.getKey()));
                }
            }
            return Collections.unmodifiableMap(values);
        }
    }
}
