package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.OleAut32.OLEAUT32;
import static dev.deskhand.drivers.windows.bindings.UiAutomation.UIA;

import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.windows.bindings.Ole32.ComInterface;
import dev.deskhand.drivers.windows.bindings.OleAut32;
import dev.deskhand.drivers.windows.bindings.OleAut32.Bstr;
import dev.deskhand.drivers.windows.bindings.OleAut32.SafeArray;
import dev.deskhand.drivers.windows.bindings.OleAut32.Variant;
import dev.deskhand.drivers.windows.bindings.UiAutomation;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;

/** Takes over what a COM method gives through its last argument. Each result is nothing if the method fails. */
final class ComResults {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int LONGEST_ARRAY = 64;

    private ComResults() {}

    /** An object of the multithreaded apartment, released once it is unreachable. No answer at all is a failure. */
    static <T extends ComInterface> Optional<T> object(Class<T> type, ToIntFunction<NativeRef<T>> method) {
        var out = new NativeRef<>(type);
        int result = method.applyAsInt(out);
        if (result == UiAutomation.UIA_E_TIMEOUT) {
            throw AccessibilityFailures.frozen("the program");
        } else if (result < 0 || out.get().isNull()) {
            return Optional.empty();
        }
        var pointer = new NativePointer(out.get().address());
        CLEANER.register(out.get(), () -> UIA.Release(pointer));
        return Optional.of(out.get());
    }

    static Optional<String> text(ToIntFunction<NativeRef<Bstr>> method) {
        var out = new NativeRef<>(Bstr.class);
        if (method.applyAsInt(out) < 0) {
            return Optional.empty();
        }
        String text = string(out.get());
        OLEAUT32.SysFreeString(out.get());
        return Optional.of(text);
    }

    /** A number, a truth value, a string or a list of numbers. */
    static Optional<Object> variant(ToIntFunction<NativeRef<Variant>> method) {
        var out = new NativeRef<>(Variant.class);
        if (method.applyAsInt(out) < 0) {
            return Optional.empty();
        }
        try {
            return decode(out.get());
        } finally {
            OLEAUT32.VariantClear(out);
        }
    }

    static Optional<Object> decode(Variant variant) {
        long value = variant.value();
        return switch (variant.vt()) {
            case OleAut32.VT_I4 -> Optional.of((int) value);
            case OleAut32.VT_R8 -> Optional.of(Double.longBitsToDouble(value));
            case OleAut32.VT_BSTR -> Optional.of(string(new Bstr(value)));
            case OleAut32.VT_BOOL -> Optional.of((short) value != 0);
            case OleAut32.VT_ARRAY | OleAut32.VT_I4 -> Optional.of(numbers(new NativePointer(value), Integer.class));
            case OleAut32.VT_ARRAY | OleAut32.VT_R8 -> Optional.of(numbers(new NativePointer(value), Double.class));
            default -> Optional.empty();
        };
    }

    private static String string(Bstr text) {
        return text.isNull() ? "" : NativeMemory.wideText(text, OLEAUT32.SysStringByteLen(text));
    }

    private static List<Double> numbers(NativePointer safeArray, Class<? extends Number> type) {
        if (safeArray.isNull()) {
            return List.of();
        }
        SafeArray array = NativeMemory.read(safeArray, SafeArray.class);
        return LongStream.range(0, Math.min(array.cElements(), LONGEST_ARRAY))
                .mapToObj(at -> NativeMemory.read(array.pvData().plus(at * NativeLayouts.sizeOf(type)), type)
                        .doubleValue())
                .toList();
    }
}
