package dev.deskhand.core.schema;

import dev.deskhand.core.text.Texts;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An {@code int}, {@code long} or {@code double}. */
record NumberType(Width width, ValueBounds bounds) implements ValueType {
    enum Width {
        INT,
        LONG,
        DOUBLE
    }

    static NumberType of(Class<?> type, ValueBounds bounds) {
        if (type == int.class || type == Integer.class) {
            return new NumberType(Width.INT, bounds);
        } else if (type == long.class || type == Long.class) {
            return new NumberType(Width.LONG, bounds);
        } else if (type == double.class || type == Double.class) {
            return new NumberType(Width.DOUBLE, bounds);
        }
        throw new IllegalArgumentException(type + " cannot be an argument");
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = ValueType.schemaOf(width == Width.DOUBLE ? "number" : "integer");
        bounds.addTo(schema, "minimum", "maximum");
        return schema;
    }

    @Override
    public Object read(JsonNode given, Binding binding) {
        JsonNode number = ValueType.unquoted(given);
        if (!number.isNumber()) {
            throw ValueType.wrongKind(given, "a number", Long.toString(Math.max(bounds.min(), 1)));
        }
        double value = number.numberValue().doubleValue();
        if (!bounds.admits(value)) {
            throw new SchemaMismatch("is " + Texts.cut(number.toString(), 24), "give " + bounds);
        }
        if (!(Math.abs(value) <= (width == Width.INT ? Integer.MAX_VALUE : 0x1p53))) {
            throw new SchemaMismatch("is too large", "give a smaller number");
        }
        if (width != Width.DOUBLE && value != Math.rint(value)) {
            throw new SchemaMismatch("is " + value, "give a whole number");
        }
        return switch (width) {
            case INT -> (Object) (int) value;
            case LONG -> (Object) (long) value;
            case DOUBLE -> (Object) value;
        };
    }
}
