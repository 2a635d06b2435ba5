package dev.deskhand.core.ffi;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import java.lang.foreign.Arena;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Java values into C's bytes and back. A word is any number or pointer, in the low bits of a {@code long}. */
final class NativeValues {
    private record Member(Method accessor, long offset, long bytes) {}

    private record RecordShape(Constructor<?> constructor, List<Member> members) {}

    private static final ClassValue<RecordShape> RECORDS = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return shapeOf(type);
        }
    };

    private NativeValues() {}

    static long toWord(@Nullable Object value, Arena arena) {
        return switch (value) {
            case null -> 0;
            case NativeHandle handle -> handle.address();
            case Boolean flag -> flag ? 1 : 0;
            case Character unit -> unit;
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            case Number number -> number.longValue();
            case String text ->
                arena.allocateFrom(text, Environment.WINDOWS ? UTF_16LE : UTF_8).address();
            case ByteBuffer direct -> MemorySegment.ofBuffer(direct).address();
            default -> throw new IllegalArgumentException("C has no type for " + value.getClass());
        };
    }

    /** Nothing for {@code void}, and for a string, since only its function knows who frees one. */
    static @Nullable Object fromWord(Class<?> type, long word) {
        return switch (type.getName()) {
            case "void", "java.lang.String" -> null;
            case "boolean", "java.lang.Boolean" -> (Environment.WINDOWS ? (int) word : (byte) word) != 0;
            case "byte", "java.lang.Byte" -> (byte) word;
            case "short", "java.lang.Short" -> (short) word;
            case "char", "java.lang.Character" -> (char) word;
            case "int", "java.lang.Integer" -> (int) word;
            case "long", "java.lang.Long" -> word;
            case "float", "java.lang.Float" -> Float.intBitsToFloat((int) word);
            case "double", "java.lang.Double" -> Double.longBitsToDouble(word);
            default -> construct(type, new Object[] {word});
        };
    }

    /** Null leaves the memory as it is. */
    static void write(@Nullable Object value, MemorySegment into, Arena arena) {
        if (value == null) {
            return;
        } else if (value.getClass().isArray()) {
            MemorySegment.copy(value, 0, into, itemOf(value), 0, Array.getLength(value));
        } else if (NativeLayouts.isStruct(value.getClass())) {
            for (Member member : RECORDS.get(value.getClass()).members) {
                try {
                    write(member.accessor.invoke(value), into.asSlice(member.offset, member.bytes), arena);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("cannot read " + member.accessor, e);
                }
            }
        } else {
            into.copyFrom(
                    MemorySegment.ofArray(new long[] {toWord(value, arena)}).asSlice(0, into.byteSize()));
        }
    }

    /** A union cannot be read, since nothing says which member it holds. */
    static @Nullable Object read(Class<?> type, MemorySegment from) {
        if (type.isArray()) {
            int length = (int) from.byteSize() / NativeLayouts.sizeOf(type.componentType());
            return fill(Array.newInstance(type.componentType(), length), from);
        } else if (NativeLayouts.isStruct(type)) {
            return construct(
                    type,
                    RECORDS.get(type).members.stream()
                            .<@Nullable Object>map(member ->
                                    read(member.accessor.getReturnType(), from.asSlice(member.offset, member.bytes)))
                            .toArray());
        }
        long[] word = new long[1];
        MemorySegment.ofArray(word).copyFrom(from);
        return fromWord(type, word[0]);
    }

    static Object fill(Object array, MemorySegment from) {
        MemorySegment.copy(from, itemOf(array), 0, array, 0, Array.getLength(array));
        return array;
    }

    static ValueLayout itemOf(Object array) {
        return (ValueLayout) NativeLayouts.of(array.getClass().componentType());
    }

    private static Object construct(Class<?> type, @Nullable Object[] components) {
        try {
            return RECORDS.get(type).constructor.newInstance(components);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a " + type, e);
        }
    }

    private static RecordShape shapeOf(Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        var members = new ArrayList<Member>();
        if (NativeLayouts.of(type) instanceof GroupLayout struct) {
            for (RecordComponent field : fields) {
                var name = MemoryLayout.PathElement.groupElement(field.getName());
                Method accessor = field.getAccessor();
                accessor.setAccessible(true);
                members.add(new Member(
                        accessor, struct.byteOffset(name), struct.select(name).byteSize()));
            }
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return new RecordShape(constructor, members);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("a record lacks its constructor", e);
        }
    }
}
