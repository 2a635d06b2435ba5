package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.AUTOMATION;
import static dev.deskhand.drivers.windows.Win32.COM;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.common.ffi.NativeCalls;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A COM interface of the multithreaded apartment, released when it is no longer reachable. Methods go by their slots. */
final class ComObject {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int RELEASE = 2;
    private static final int IN_PROCESS = 1;
    private static final int VARIANT_BYTES = 24;
    private static final int LONGEST_ARRAY = 64;

    private final long pointer;

    private ComObject(long pointer) {
        this.pointer = pointer;
        CLEANER.register(this, () -> NativeCalls.integers(method(pointer, RELEASE), pointer));
    }

    static Optional<ComObject> create(String type, String face) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block out = memory.block(8);
            return adopt(
                    COM.integer(
                            "CoCreateInstance", guid(memory, type), 0, IN_PROCESS, guid(memory, face), out.address()),
                    out);
        }
    }

    static long guid(NativeMemory memory, String text) {
        UUID id = UUID.fromString(text);
        long high = id.getMostSignificantBits();
        NativeMemory.Block guid = memory.block(16)
                .integer(0, (int) (high >>> 32))
                .pointer(8, Long.reverseBytes(id.getLeastSignificantBits()));
        guid.bytes().putChar(4, (char) (high >>> 16)).putChar(6, (char) high);
        return guid.address();
    }

    /** Returns the HRESULT, which is negative for a failure. An argument is an integer, a double or another object. */
    int call(int slot, Object... arguments) {
        Object[] all = Stream.concat(Stream.of(this), Stream.of(arguments))
                .map(argument -> argument instanceof ComObject other ? other.pointer : argument)
                .toArray();
        try {
            return (int)
                    (Stream.of(all).anyMatch(Double.class::isInstance)
                            ? NativeCalls.mixed(method(pointer, slot), all)
                            : NativeCalls.integers(
                                    method(pointer, slot),
                                    Stream.of(all)
                                            .mapToLong(number -> ((Number) number).longValue())
                                            .toArray()));
        } finally {
            Reference.reachabilityFence(this);
            Reference.reachabilityFence(arguments);
        }
    }

    /** Calls a method whose last parameter gives an object. A program that does not answer is a failure. */
    Optional<ComObject> object(int slot, Object... arguments) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block out = memory.block(8);
            return adopt(call(slot, ending(arguments, out)), out);
        }
    }

    /** Calls a method whose last parameter gives a string. */
    Optional<String> text(int slot, Object... arguments) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block out = memory.block(8);
            if (call(slot, ending(arguments, out)) < 0) {
                return Optional.empty();
            }
            String text = string(out.pointer(0));
            AUTOMATION.call("SysFreeString", out.pointer(0));
            return Optional.of(text);
        }
    }

    /** Calls a method whose last parameter gives a VARIANT: a number, a truth value, a string or a list of numbers. */
    Optional<Object> variant(int slot, Object... arguments) {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block out = memory.block(VARIANT_BYTES);
            if (call(slot, ending(arguments, out)) < 0) {
                return Optional.empty();
            }
            try {
                return decode(out.bytes());
            } finally {
                AUTOMATION.call("VariantClear", out.address());
            }
        }
    }

    static Optional<Object> decode(ByteBuffer variant) {
        return switch (variant.getChar(0)) {
            case 3 -> Optional.of(variant.getInt(8));
            case 5 -> Optional.of(variant.getDouble(8));
            case 8 -> Optional.of(string(variant.getLong(8)));
            case 11 -> Optional.of(variant.getShort(8) != 0);
            case 0x2003 -> Optional.of(array(variant.getLong(8), Integer.BYTES));
            case 0x2005 -> Optional.of(array(variant.getLong(8), Double.BYTES));
            default -> Optional.empty();
        };
    }

    /** A BSTR has its length in bytes in front of it. */
    private static String string(long text) {
        return text == 0
                ? ""
                : NativeMemory.wideText(
                        NativeMemory.at(text, NativeMemory.at(text - 4, 4).getInt()));
    }

    private static List<Double> array(long safeArray, int itemBytes) {
        int count =
                safeArray == 0 ? 0 : Math.clamp(NativeMemory.at(safeArray, 32).getInt(24), 0, LONGEST_ARRAY);
        if (count == 0) {
            return List.of();
        }
        ByteBuffer items = NativeMemory.at(NativeMemory.pointerAt(safeArray + 16), count * itemBytes);
        return IntStream.range(0, count)
                .mapToObj(at ->
                        itemBytes == Double.BYTES ? items.getDouble(at * itemBytes) : items.getInt(at * itemBytes))
                .toList();
    }

    private static Object[] ending(Object[] arguments, NativeMemory.Block out) {
        return Stream.concat(Stream.of(arguments), Stream.of(out.address())).toArray();
    }

    private static Optional<ComObject> adopt(int result, NativeMemory.Block out) {
        if (result == UiaProperties.TIMED_OUT) {
            throw new Failure(
                    Code.TIMEOUT,
                    "the program does not answer, so it is frozen or busy",
                    "try again later; screenshots and other programs still work");
        }
        return result < 0 || out.pointer(0) == 0 ? Optional.empty() : Optional.of(new ComObject(out.pointer(0)));
    }

    private static long method(long object, int slot) {
        return NativeMemory.pointerAt(NativeMemory.pointerAt(object) + (long) slot * Long.BYTES);
    }
}
