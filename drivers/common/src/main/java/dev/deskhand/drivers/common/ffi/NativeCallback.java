package dev.deskhand.drivers.common.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.slf4j.LoggerFactory;

/** Java code that C can call, for the life of the process; so keep each in a constant. */
public final class NativeCallback {
    /** Of arguments that the caller does not pass, the values mean nothing. */
    public interface Body {
        long run(long first, long second, long third);
    }

    private final Body body;
    private final long address;

    public NativeCallback(Body body) {
        this.body = body;
        var shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle entry = MethodHandles.lookup().bind(this, "enter", shape.toMethodType());
            address = Linker.nativeLinker()
                    .upcallStub(entry, shape, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a callback", e);
        }
    }

    public long address() {
        return address;
    }

    /** An exception that reached C would end the process. */
    long enter(long first, long second, long third) {
        try {
            return body.run(first, second, third);
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(NativeCallback.class).error("A callback failed", e);
            return 0;
        }
    }
}
