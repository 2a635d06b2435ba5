package dev.deskhand.core.schema;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One named value of a {@link RecordSchema}. */
public record SchemaField(String name, boolean required, Arg declared, ValueBounds bounds, ValueType type) {
    static SchemaField of(RecordComponent component) {
        Arg declared = requireNonNull(component.getAnnotation(Arg.class), () -> component + " lacks @Arg");
        String name = declared.name().isEmpty() ? nameOf(component) : declared.name();
        var bounds = new ValueBounds(declared.min(), declared.max());
        ValueType type = ValueType.of(component.getGenericType(), bounds, declared.verbatim());
        boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        return new SchemaField(name, declared.orElse().isEmpty() && !nullable, declared, bounds, type);
    }

    /** Whether the value is the user's own text, which nothing may echo or log. */
    public boolean verbatim() {
        return declared.verbatim();
    }

    /** The declared words alone. */
    public String summary() {
        return declared.value();
    }

    /** The declared words, with the range and default that some hosts strip from a schema. */
    public String description() {
        var facts = new StringJoiner(", ");
        if (type instanceof ValueType.NumberType && bounds.max() != Arg.UNSET) {
            facts.add(bounds.toString());
        }
        if (!List.of("", "false", "0", "[]", "{}", "none").contains(declared.orElse())) {
            facts.add("default " + declared.orElse());
        }
        if (facts.length() == 0 || declared.value().isEmpty()) {
            return declared.value() + facts;
        }
        return declared.value() + " (" + facts + ")";
    }

    /** The limit on a string's or list's length, in words, or nothing. */
    public String lengthLimit() {
        if (bounds.max() == Arg.UNSET || type instanceof ValueType.NumberType) {
            return "";
        }
        return "at most " + bounds.max() + (type instanceof ValueType.ListType ? " items" : " characters");
    }

    public ObjectNode schema() {
        ObjectNode schema = type.schema();
        String description = description();
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    /** The value of this field in the object, or its default. */
    @Nullable
    Object readFrom(ObjectNode holder, Binding binding) {
        JsonNode given = holder.path(name);
        boolean blank = type instanceof ValueType.TextType text && text.countsAsAbsent(given);
        try {
            if (!given.isMissingNode() && !given.isNull() && !blank) {
                return type.read(given, binding.under(name));
            } else if (required) {
                throw SchemaMismatch.missing();
            }
        } catch (SchemaMismatch mismatch) {
            if (required) {
                throw mismatch.under(name);
            }
            binding.skip(mismatch.under(name));
        }
        return declared.orElse().isEmpty() ? null : type.read(holder.stringNode(declared.orElse()), Binding.STRICT);
    }

    /** A component's name in JSON, unless its {@link Arg} gives another. */
    static String nameOf(RecordComponent component) {
        boolean camelCase = component.getDeclaringRecord().isAnnotationPresent(CamelCase.class);
        return camelCase ? component.getName() : snakeCase(component.getName());
    }

    private static String snakeCase(String camel) {
        var snake = new StringBuilder();
        for (int i = 0; i < camel.length(); i++) {
            char c = camel.charAt(i);
            snake.append(Character.isUpperCase(c) ? "_" : "").append(Character.toLowerCase(c));
        }
        return snake.toString();
    }
}
