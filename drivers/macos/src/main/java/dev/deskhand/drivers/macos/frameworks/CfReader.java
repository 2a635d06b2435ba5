package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.ApplicationServices.AX;
import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;

import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.macos.bindings.ApplicationServices;
import dev.deskhand.drivers.macos.bindings.ApplicationServices.AxUiElement;
import dev.deskhand.drivers.macos.bindings.ApplicationServices.AxValue;
import dev.deskhand.drivers.macos.bindings.CoreFoundation;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfDictionary;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfObject;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfRange;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgPoint;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The Java values of Core Foundation objects. Each object's type is checked, since other programs choose it. */
final class CfReader {
    private static final int DEEPEST = 4;

    /** A little over the most that the clipboard takes. */
    private static final int LONGEST_TEXT = DriverFailures.CLIPBOARD_BYTES + 1;

    private CfReader() {}

    /** Nothing for null, or for a type that we have no use for. */
    static Optional<Object> read(CfType object) {
        return read(object, 0);
    }

    /** The items of an array, which are not ours. */
    static List<CfObject> items(CfArray array) {
        return array.isNull() || CF.CFGetTypeID(array) != CF.CFArrayGetTypeID()
                ? List.of()
                : LongStream.range(0, CF.CFArrayGetCount(array))
                        .mapToObj(at -> CF.CFArrayGetValueAtIndex(array, at))
                        .toList();
    }

    /** Those items of an array that are of a type. */
    static <T> List<T> list(CfArray array, Class<T> type) {
        return items(array).stream()
                .flatMap(item -> read(item).stream())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    private static Optional<Object> read(CfType object, int depth) {
        if (object.isNull() || depth > DEEPEST) {
            return Optional.empty();
        }
        long type = CF.CFGetTypeID(object);
        if (type == CF.CFStringGetTypeID()) {
            var text = new CfString(object.address());
            char[] units = new char[(int) Math.min(CF.CFStringGetLength(text), LONGEST_TEXT)];
            CF.CFStringGetCharacters(text, new CfRange(0, units.length), units);
            return Optional.of(Texts.wellFormed(new String(units)));
        } else if (type == CF.CFBooleanGetTypeID()) {
            return Optional.of(CF.CFBooleanGetValue(object));
        } else if (type == CF.CFNumberGetTypeID()) {
            var number = NativeRef.to(0.0);
            CF.CFNumberGetValue(object, CoreFoundation.kCFNumberDoubleType, number);
            return Optional.of(number.get());
        } else if (type == CF.CFArrayGetTypeID()) {
            return Optional.of(items(new CfArray(object.address())).stream()
                    .flatMap(item -> read(item, depth + 1).stream())
                    .toList());
        } else if (type == CF.CFDictionaryGetTypeID()) {
            return Optional.of(dictionary(new CfDictionary(object.address()), depth));
        } else if (type == AX.AXUIElementGetTypeID()) {
            return Optional.of(
                    new NativeAxElement(new AxUiElement(CF.CFRetain(object).address())));
        }
        return type == AX.AXValueGetTypeID() ? geometry(new AxValue(object.address())) : Optional.empty();
    }

    private static Map<Object, Object> dictionary(CfDictionary object, int depth) {
        long[] keys = new long[(int) CF.CFDictionaryGetCount(object)];
        long[] values = new long[keys.length];
        CF.CFDictionaryGetKeysAndValues(object, keys, values);
        var entries = new HashMap<>();
        for (int at = 0; at < keys.length; at++) {
            Optional<Object> value = read(new CfObject(values[at]), depth + 1);
            read(new CfObject(keys[at]), depth + 1).ifPresent(key -> value.ifPresent(found -> entries.put(key, found)));
        }
        return entries;
    }

    private static Optional<Object> geometry(AxValue value) {
        int type = AX.AXValueGetType(value);
        var point = new NativeRef<>(CgPoint.class);
        var size = new NativeRef<>(CgSize.class);
        if (type == ApplicationServices.kAXValueTypeCGPoint && AX.AXValueGetValue(value, type, point)) {
            return Optional.of(point.get().rounded());
        } else if (type == ApplicationServices.kAXValueTypeCGSize && AX.AXValueGetValue(value, type, size)) {
            return Optional.of(size.get().rounded());
        }
        return Optional.empty();
    }
}
