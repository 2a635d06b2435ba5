package dev.deskhand.core.schema;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Lazy;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON form of a record whose components carry {@link Arg} or {@link Inline}. */
public final class RecordSchema<R extends Record> implements ValueType {
    private static final ClassValue<RecordSchema<?>> KNOWN = new ClassValue<>() {
        @Override
        protected RecordSchema<?> computeValue(Class<?> type) {
            return new RecordSchema<>(type.asSubclass(Record.class));
        }
    };

    private final Class<R> type;
    private final Class<?>[] componentTypes;
    private final List<BiFunction<ObjectNode, Binding, @Nullable Object>> readers = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, SchemaField> fields = new LinkedHashMap<>();
    private final Lazy<Constructor<R>> constructor = new Lazy<>(this::findConstructor);

    private RecordSchema(Class<R> type) {
        this.type = type;
        RecordComponent[] components = type.getRecordComponents();
        componentTypes = new Class<?>[components.length];
        for (RecordComponent component : components) {
            componentTypes[readers.size()] = component.getType();
            if (component.isAnnotationPresent(Inline.class)) {
                RecordSchema<?> shared = of(component.getType().asSubclass(Record.class));
                fields.putAll(shared.fields);
                names.addAll(shared.names);
                readers.add(shared::construct);
            } else if (Binding.Source.class.isAssignableFrom(component.getType())) {
                String name = SchemaField.nameOf(component);
                names.add(name);
                readers.add((_, binding) -> binding.under(name).source());
            } else {
                var field = SchemaField.of(component);
                names.add(field.name());
                fields.put(field.name(), field);
                readers.add(field::readFrom);
            }
        }
    }

    @SuppressWarnings("unchecked") // Each class maps to its own schema.
    public static <R extends Record> RecordSchema<R> of(Class<R> type) {
        return (RecordSchema<R>) KNOWN.get(type);
    }

    public Collection<SchemaField> fields() {
        return Collections.unmodifiableCollection(fields.values());
    }

    /** The value that one field has in the JSON, with its default; empty if there is no such field. */
    public Optional<Object> valueOf(String field, JsonNode given) {
        return Optional.ofNullable(fields.get(field))
                .map(found -> found.readFrom(ValueType.objectIn(given), Binding.STRICT));
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = ValueType.schemaOf("object");
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = Json.array();
        for (SchemaField field : fields.values()) {
            properties.set(field.name(), field.schema());
            if (field.required()) {
                required.add(field.name());
            }
        }
        return required.isEmpty() ? schema : schema.set("required", required);
    }

    /** The record that the JSON describes. Throws {@link SchemaMismatch}, or what the record's own constructor throws. */
    public R read(JsonNode given) {
        return read(given, Binding.STRICT);
    }

    @Override
    public R read(JsonNode given, Binding binding) {
        ObjectNode object = ValueType.objectIn(given);
        for (String key : object.propertyNames()) {
            if (!names.contains(key)) {
                binding.skipUnknown(key, names);
            }
        }
        return construct(object, binding);
    }

    /** One value of any type that a field may have. Throws as {@link #read} does. */
    public static <T> T readValue(Class<T> type, JsonNode given, Binding binding) {
        return type.cast(ValueType.of(type, ValueBounds.NONE, false).read(given, binding));
    }

    /** As {@link #read}, for a caller's arguments: what does not fit is an {@code invalid_arguments} failure. */
    public R bind(JsonNode given) {
        try {
            return read(given);
        } catch (SchemaMismatch mismatch) {
            throw mismatch.toFailure();
        }
    }

    private R construct(ObjectNode object, Binding binding) {
        @Nullable Object[] values = new Object[readers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = readers.get(i).apply(object, binding);
        }
        try {
            return constructor.get().newInstance(values);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Constructor<R> findConstructor() {
        try {
            Constructor<R> canonical = type.getDeclaredConstructor(componentTypes);
            canonical.setAccessible(true);
            return canonical;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
