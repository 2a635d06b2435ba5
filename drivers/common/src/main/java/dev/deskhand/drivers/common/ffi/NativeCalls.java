package dev.deskhand.drivers.common.ffi;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Calls a C function by its address. */
public final class NativeCalls {
    private static final int MOST_INTEGERS = 12;

    /** The caller clears the stack on these systems, so a function ignores what it does not take, and one shape serves all. */
    private static final MethodHandle INTEGERS = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, Collections.nCopies(MOST_INTEGERS, JAVA_LONG).toArray(MemoryLayout[]::new)));

    private static final Map<FunctionDescriptor, MethodHandle> SHAPES = new ConcurrentHashMap<>();

    private NativeCalls() {}

    /** For integers and pointers. Of a narrower result, only as many low bits are defined. */
    public static long integers(long function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, MOST_INTEGERS);
        try {
            return (long) INTEGERS.invokeExact(
                    MemorySegment.ofAddress(function),
                    a[0],
                    a[1],
                    a[2],
                    a[3],
                    a[4],
                    a[5],
                    a[6],
                    a[7],
                    a[8],
                    a[9],
                    a[10],
                    a[11]);
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
    }

    /** Each argument is an integer, a {@code Float}, a {@code Double}, or a {@code double[]} for a structure that is passed by value. */
    public static long mixed(long function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return (long) invoke(arena, function, JAVA_LONG, arguments);
        }
    }

    /** Like {@link #mixed}, for a function that returns a structure of so many doubles. */
    public static double[] doubles(long function, int count, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return ((MemorySegment) invoke(arena, function, structure(count), arguments)).toArray(JAVA_DOUBLE);
        }
    }

    private static Object invoke(Arena arena, long function, MemoryLayout result, Object... arguments) {
        var layouts = new ArrayList<MemoryLayout>();
        var values = new ArrayList<Object>(List.of(MemorySegment.ofAddress(function)));
        if (!(result instanceof ValueLayout)) {
            values.add(arena);
        }
        for (Object argument : arguments) {
            switch (argument) {
                case double[] fields -> {
                    layouts.add(structure(fields.length));
                    values.add(arena.allocateFrom(JAVA_DOUBLE, fields));
                }
                case Float number -> {
                    layouts.add(ValueLayout.JAVA_FLOAT);
                    values.add(number);
                }
                case Double number -> {
                    layouts.add(JAVA_DOUBLE);
                    values.add(number);
                }
                default -> {
                    layouts.add(JAVA_LONG);
                    values.add(((Number) argument).longValue());
                }
            }
        }
        try {
            return SHAPES.computeIfAbsent(
                            FunctionDescriptor.of(result, layouts.toArray(MemoryLayout[]::new)),
                            shape -> Linker.nativeLinker().downcallHandle(shape))
                    .invokeWithArguments(values);
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
    }

    private static MemoryLayout structure(int doubles) {
        return MemoryLayout.structLayout(
                Collections.nCopies(doubles, JAVA_DOUBLE).toArray(MemoryLayout[]::new));
    }
}
