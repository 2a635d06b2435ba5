package dev.deskhand.core.ffi;

import dev.deskhand.core.caller.Environment;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How C lays out a Java type: a record is a struct, and a sealed interface is the union of its records. */
public final class NativeLayouts {
    /** The length of an array of numbers inside a struct. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.RECORD_COMPONENT)
    public @interface Length {
        int value();
    }

    private static final ClassValue<MemoryLayout> LAYOUTS = new ClassValue<>() {
        @Override
        protected MemoryLayout computeValue(Class<?> type) {
            return compute(type);
        }
    };

    private NativeLayouts() {}

    public static int sizeOf(Class<?> type) {
        return (int) of(type).byteSize();
    }

    public static int offsetOf(Class<? extends Record> struct, String field) {
        return (int) of(struct).byteOffset(MemoryLayout.PathElement.groupElement(field));
    }

    static MemoryLayout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    static boolean isStruct(Class<?> type) {
        return type.isRecord() && !NativeHandle.class.isAssignableFrom(type);
    }

    private static MemoryLayout compute(Class<?> type) {
        if (isStruct(type)) {
            return struct(type.getRecordComponents());
        } else if (type.isInterface() && type.isSealed()) {
            return MemoryLayout.unionLayout(Stream.of(type.getPermittedSubclasses())
                    .map(NativeLayouts::of)
                    .toArray(MemoryLayout[]::new));
        }
        return switch (type.getName()) {
            case "boolean", "java.lang.Boolean" -> Environment.WINDOWS ? ValueLayout.JAVA_INT : ValueLayout.JAVA_BYTE;
            case "byte", "java.lang.Byte" -> ValueLayout.JAVA_BYTE;
            case "short", "java.lang.Short" -> ValueLayout.JAVA_SHORT;
            case "char", "java.lang.Character" -> ValueLayout.JAVA_CHAR;
            case "int", "java.lang.Integer" -> ValueLayout.JAVA_INT;
            case "float", "java.lang.Float" -> ValueLayout.JAVA_FLOAT;
            case "double", "java.lang.Double" -> ValueLayout.JAVA_DOUBLE;
            default -> ValueLayout.JAVA_LONG;
        };
    }

    private static MemoryLayout struct(RecordComponent[] fields) {
        var members = new ArrayList<MemoryLayout>();
        long alignment = 1;
        for (RecordComponent field : fields) {
            MemoryLayout member = field.getType().isArray()
                    ? MemoryLayout.sequenceLayout(
                            field.getAnnotation(Length.class).value(),
                            of(field.getType().componentType()))
                    : of(field.getType());
            padTo(member.byteAlignment(), members);
            members.add(member.withName(field.getName()));
            alignment = Math.max(alignment, member.byteAlignment());
        }
        padTo(alignment, members);
        return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new));
    }

    private static void padTo(long alignment, List<MemoryLayout> members) {
        long missing = Math.floorMod(
                -members.stream().mapToLong(MemoryLayout::byteSize).sum(), alignment);
        if (missing > 0) {
            members.add(MemoryLayout.paddingLayout(missing));
        }
    }
}
