package dev.deskhand.drivers.linux.system;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls any C function that takes at most six integers or pointers. On x86-64 and AArch64 those travel in registers, so
 * one shape serves them all, and linking a shape is what a cold start pays for.
 */
final class LinuxDowncall {
    private static final MethodHandle SHAPE = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    /** What came back. A function that returns an {@code int} leaves the upper half of the value undefined. */
    record Returned(long value, int errno) {}

    private LinuxDowncall() {}

    static Returned call(MemorySegment function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, 6);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            long value = (long) SHAPE.invokeExact(function, state, a[0], a[1], a[2], a[3], a[4], a[5]);
            return new Returned(value, state.get(JAVA_INT, 0));
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
    }
}
