package dev.deskhand.core.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.slf4j.LoggerFactory;

/** A pointer to a function. */
public record NativeCallback(long address) implements NativeHandle {
    /** Takes integers and pointers. Of arguments that the caller does not pass, the values mean nothing. */
    public interface Body {
        long run(long first, long second, long third);
    }

    /** Java code that C can call. It is never freed, so keep each in a constant. */
    public static NativeCallback of(Body body) {
        // An exception that reached C would end the process.
        Body guarded = (first, second, third) -> {
            try {
                return body.run(first, second, third);
            } catch (RuntimeException | Error e) {
                LoggerFactory.getLogger(NativeCallback.class).error("A callback failed", e);
                return 0;
            }
        };
        var shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle entry = MethodHandles.lookup()
                    .findVirtual(Body.class, "run", shape.toMethodType())
                    .bindTo(guarded);
            return new NativeCallback(Linker.nativeLinker()
                    .upcallStub(entry, shape, Arena.global())
                    .address());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a callback", e);
        }
    }
}
