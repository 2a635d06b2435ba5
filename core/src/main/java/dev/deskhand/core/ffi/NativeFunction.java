package dev.deskhand.core.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The signature of a C function, in Java's types. Whatever is copied for a call lasts only until that returns.
 *
 * <ul>
 *   <li>A number has its Java width, with {@code char} for an unsigned 16 bits.
 *   <li>A {@code boolean} is a {@code BOOL} on Windows, and one byte elsewhere.
 *   <li>A {@code String} points to UTF-16 on Windows and to UTF-8 elsewhere, ended by NUL.
 *   <li>A {@link NativeHandle} or a direct {@code ByteBuffer} is its address, and null is {@code NULL}.
 *   <li>Any other record is a struct, by value.
 *   <li>A {@link NativeRef} or an array of numbers points to a copy, which is copied back.
 *   <li>A {@code List} points to an array that the function only reads.
 * </ul>
 */
public final class NativeFunction {
    private final Class<?> result;
    private final List<Class<?>> parameters;

    /** Null where the shape that {@link Downcall} has linked already will do. */
    private final @Nullable MethodHandle ownShape;

    public NativeFunction(Class<?> result, List<Class<?>> parameters) {
        this.result = result;
        this.parameters = parameters;
        boolean integers = Stream.concat(Stream.of(result), parameters.stream())
                .noneMatch(type -> type == float.class || type == double.class || NativeLayouts.isStruct(type));
        ownShape = integers && parameters.size() <= Downcall.MOST_ARGUMENTS ? null : link();
    }

    public @Nullable Object call(long address, @Nullable Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            var afterwards = new ArrayList<Runnable>();
            long[] words = new long[arguments.length];
            for (int at = 0; at < words.length; at++) {
                words[at] = pass(arguments[at], arena, afterwards);
            }
            Object returned = ownShape == null
                    ? NativeValues.fromWord(
                            result, Downcall.call(address, words).value())
                    : invoke(ownShape, address, words, arena);
            afterwards.forEach(Runnable::run);
            return returned;
        } finally {
            // An argument may own native memory, or be released by a cleaner.
            Reference.reachabilityFence(arguments);
        }
    }

    /** A struct gives the address of its copy. */
    private static long pass(@Nullable Object argument, Arena arena, List<Runnable> afterwards) {
        MemorySegment copy;
        if (argument instanceof NativeRef<?> ref) {
            copy = arena.allocate(NativeLayouts.of(ref.type));
            NativeValues.write(ref.value, copy, arena);
            afterwards.add(() -> ref.set(NativeValues.read(ref.type, copy)));
        } else if (argument instanceof List<?> items) {
            MemoryLayout item = NativeLayouts.of(
                    items.isEmpty() ? long.class : items.getFirst().getClass());
            copy = arena.allocate(item, items.size());
            for (int at = 0; at < items.size(); at++) {
                NativeValues.write(items.get(at), copy.asSlice(at * item.byteSize(), item), arena);
            }
        } else if (argument != null && argument.getClass().isArray()) {
            copy = arena.allocate(NativeValues.itemOf(argument), Array.getLength(argument));
            NativeValues.write(argument, copy, arena);
            afterwards.add(() -> NativeValues.fill(argument, copy));
        } else if (argument != null && NativeLayouts.isStruct(argument.getClass())) {
            copy = arena.allocate(NativeLayouts.of(argument.getClass()));
            NativeValues.write(argument, copy, arena);
        } else {
            return NativeValues.toWord(argument, arena);
        }
        return copy.address();
    }

    private MethodHandle link() {
        MemoryLayout[] layouts = parameters.stream().map(NativeLayouts::of).toArray(MemoryLayout[]::new);
        MethodHandle shape = Linker.nativeLinker()
                .downcallHandle(
                        result == void.class
                                ? FunctionDescriptor.ofVoid(layouts)
                                : FunctionDescriptor.of(NativeLayouts.of(result), layouts));
        return shape.asType(shape.type().generic())
                .asSpreader(Object[].class, shape.type().parameterCount());
    }

    private @Nullable Object invoke(MethodHandle shape, long address, long[] words, Arena arena) {
        var values = new ArrayList<@Nullable Object>(List.of(MemorySegment.ofAddress(address)));
        if (NativeLayouts.isStruct(result)) {
            values.add(arena);
        }
        for (int at = 0; at < words.length; at++) {
            MemoryLayout layout = NativeLayouts.of(parameters.get(at));
            values.add(
                    layout instanceof ValueLayout number
                            ? NativeValues.fromWord(number.carrier(), words[at])
                            : MemorySegment.ofAddress(words[at]).reinterpret(layout.byteSize()));
        }
        Object returned;
        try {
            returned = shape.invokeExact(values.toArray());
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
        return returned instanceof MemorySegment struct
                ? NativeValues.read(result, struct)
                : NativeValues.fromWord(result, NativeValues.toWord(returned, arena));
    }
}
