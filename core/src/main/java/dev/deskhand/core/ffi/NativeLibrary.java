package dev.deskhand.core.ffi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/** A shared library, which is loaded at its first use and stays. What it lacks is a coded failure. */
public final class NativeLibrary {
    /** Declares a global variable of the method's name. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Variable {}

    /** Declares a method that gives a symbol's address. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface AddressOf {
        String value();
    }

    private final String name;
    private final Lazy<Optional<SymbolLookup>> lookup;

    public NativeLibrary(String name) {
        this.name = name;
        lookup = new Lazy<>(() -> {
            try {
                return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
            } catch (IllegalArgumentException _) {
                return Optional.empty();
            }
        });
    }

    /** Each method calls the function of its name. */
    public <T> T bind(Class<T> declarations) {
        return NativeBinding.of(declarations, this::link);
    }

    public boolean has(String symbol) {
        return find(symbol).isPresent();
    }

    public NativeBinding.Invoker link(Method method) {
        AddressOf symbol = method.getAnnotation(AddressOf.class);
        var address = new NativePointer(address(symbol == null ? method.getName() : symbol.value()));
        if (symbol != null) {
            return _ -> NativeValues.fromWord(method.getReturnType(), address.address());
        } else if (method.isAnnotationPresent(Variable.class)) {
            return _ -> NativeMemory.read(address, method.getReturnType());
        }
        var function = new NativeFunction(method.getReturnType(), List.of(method.getParameterTypes()));
        return arguments -> function.call(address.address(), arguments);
    }

    /** Throws if there is none. */
    public long address(String symbol) {
        return find(symbol)
                .orElseThrow(() -> new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        "this system has no " + (lookup.get().isEmpty() ? name : symbol + " in " + name),
                        "send the output of `deskhand doctor --self-test` to Deskhand's maintainers"))
                .address();
    }

    private Optional<MemorySegment> find(String symbol) {
        return lookup.get().flatMap(library -> library.find(symbol));
    }
}
