package dev.deskhand.core.ffi;

import dev.deskhand.core.time.Lazy;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements an interface of declarations. Each is linked at its first call, so that an unused one costs nothing. */
public final class NativeBinding {
    /** One declaration, linked. */
    public interface Invoker {
        @Nullable
        Object invoke(@Nullable Object[] arguments);
    }

    private NativeBinding() {}

    public static <T> T of(Class<T> declarations, Function<Method, Invoker> linker) {
        var linked = new HashMap<Method, Lazy<Invoker>>();
        for (Method method : declarations.getMethods()) {
            linked.put(method, new Lazy<>(() -> linker.apply(method)));
        }
        return declarations.cast(Proxy.newProxyInstance(
                declarations.getClassLoader(),
                new Class<?>[] {declarations},
                (_, method, arguments) -> Objects.requireNonNull(linked.get(method), "not a native function")
                        .get()
                        .invoke(arguments == null ? new Object[0] : arguments)));
    }
}
