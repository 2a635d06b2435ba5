package dev.deskhand.drivers.common.ffi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A shared library, which is loaded at its first use and stays. */
public final class NativeLibrary {
    private final String name;
    private final Lazy<Optional<SymbolLookup>> lookup;
    private final Map<String, Long> symbols = new ConcurrentHashMap<>();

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

    public boolean has(String symbol) {
        return find(symbol) != 0;
    }

    public long address(String symbol) {
        long address = find(symbol);
        if (address == 0) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this system has no " + (lookup.get().isEmpty() ? name : symbol + " in " + name),
                    "send the output of `deskhand doctor --self-test` to Deskhand's maintainers");
        }
        return address;
    }

    /** For a function that returns a pointer, a 64-bit number or nothing. */
    public long call(String function, long... arguments) {
        return NativeCalls.integers(address(function), arguments);
    }

    /** For a function that returns an {@code int}. */
    public int integer(String function, long... arguments) {
        return (int) call(function, arguments);
    }

    /** For a function that returns a four-byte truth value, such as Windows' {@code BOOL}. */
    public boolean succeeds(String function, long... arguments) {
        return integer(function, arguments) != 0;
    }

    /** For a function that returns a one-byte truth value, such as C's {@code bool}. */
    public boolean holds(String function, long... arguments) {
        return (byte) call(function, arguments) != 0;
    }

    /** The value of a variable that holds a pointer. */
    public long constant(String symbol) {
        return NativeMemory.pointerAt(address(symbol));
    }

    private long find(String symbol) {
        return symbols.computeIfAbsent(
                symbol,
                _ -> lookup.get()
                        .flatMap(library -> library.find(symbol))
                        .map(MemorySegment::address)
                        .orElse(0L));
    }
}
