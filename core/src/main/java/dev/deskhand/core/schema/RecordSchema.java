package dev.deskhand.core.schema;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.time.Lazy;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
    private final List<Function<ObjectNode, @Nullable Object>> readers = new ArrayList<>();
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
                readers.add(shared::construct);
            } else {
                var field = new SchemaField(component, type.isAnnotationPresent(CamelCase.class));
                fields.put(field.name(), field);
                readers.add(field::readFrom);
            }
        }
    }

    @SuppressWarnings("unchecked") // Each class maps to its own shape.
    public static <R extends Record> RecordSchema<R> of(Class<R> type) {
        return (RecordSchema<R>) KNOWN.get(type);
    }

    public Collection<SchemaField> fields() {
        return Collections.unmodifiableCollection(fields.values());
    }

    /** The value that one field has in the JSON, with its default; empty if there is no such field. */
    public Optional<Object> valueOf(String field, JsonNode given) {
        return Optional.ofNullable(fields.get(field)).map(found -> found.readFrom(AnyObjectType.objectIn(given)));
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
    @Override
    public R read(JsonNode given) {
        ObjectNode object = AnyObjectType.objectIn(given);
        for (var entry : object.properties()) {
            if (!fields.containsKey(entry.getKey())) {
                throw unknown(entry.getKey());
            }
        }
        return construct(object);
    }

    /** As {@link #read}, for a caller's arguments: what does not fit is an {@code invalid_arguments} failure. */
    public R bind(JsonNode given) {
        try {
            return read(given);
        } catch (SchemaMismatch mismatch) {
            throw mismatch.toFailure();
        }
    }

    private SchemaMismatch unknown(String name) {
        String cure = Spelling.nearest(name, fields.keySet())
                .map(nearest -> "the nearest valid name is " + nearest)
                .orElse(fields.isEmpty() ? "leave it out" : "valid names are " + String.join(", ", fields.keySet()));
        return new SchemaMismatch("is not a known name", cure).under(name);
    }

    private R construct(ObjectNode object) {
        @Nullable Object[] values = new Object[readers.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = readers.get(i).apply(object);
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
