package dev.deskhand.core.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls any C function that takes at most six integers or pointers. On x86-64 and AArch64 a function ignores those that
 * it does not take, so one shape serves them all, and linking a shape is what a cold start pays for.
 */
public final class Downcall {
    static final int MOST_ARGUMENTS = 6;

    private static final MethodHandle SHAPE = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    /** What came back. Of a narrower result only as many low bits are defined, and {@code errno} is not on Windows. */
    public record Returned(long value, int errno) {}

    private Downcall() {}

    public static Returned call(long function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            long value = (long)
                    SHAPE.invokeExact(MemorySegment.ofAddress(function), state, a[0], a[1], a[2], a[3], a[4], a[5]);
            return new Returned(value, state.get(JAVA_INT, 0));
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
    }
}
