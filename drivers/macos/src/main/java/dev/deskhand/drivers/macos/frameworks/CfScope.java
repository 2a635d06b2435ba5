package dev.deskhand.drivers.macos.frameworks;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Size;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Core Foundation objects for the length of one piece of work, and their Java values. It is also an autorelease pool,
 * since Java's threads have none and would keep whatever a framework leaves to one.
 */
final class CfScope implements AutoCloseable {
    static final NativeLibrary FOUNDATION = framework("CoreFoundation");
    static final NativeLibrary SERVICES = framework("ApplicationServices");
    static final NativeLibrary GRAPHICS = framework("CoreGraphics");

    private static final int DOUBLE_TYPE = 13;
    private static final int POINT_TYPE = 1;
    private static final int SIZE_TYPE = 2;
    private static final int DEEPEST = 4;

    /** A little over the most that the clipboard takes. */
    private static final int LONGEST_TEXT = DriverFailures.CLIPBOARD_BYTES + 1;

    private final long pool = ObjectiveC.RUNTIME.call("objc_autoreleasePoolPush");
    final NativeMemory memory = new NativeMemory();
    private final List<Long> owned = new ArrayList<>();

    static NativeLibrary framework(String name) {
        return new NativeLibrary("/System/Library/Frameworks/" + name + ".framework/" + name);
    }

    /** Releases the object on closing. Releasing null would end the process. */
    long own(long object) {
        if (object != 0) {
            owned.add(object);
        }
        return object;
    }

    /** Like {@link #own}, for an object that must exist. */
    long require(long object, String what) {
        if (object == 0) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "macOS gave no " + what, "start Deskhand in the user's own session");
        }
        return own(object);
    }

    long of(Object value) {
        return switch (value) {
            case Boolean flag -> FOUNDATION.constant(flag ? "kCFBooleanTrue" : "kCFBooleanFalse");
            case String text ->
                require(FOUNDATION.call("CFStringCreateWithCharacters", 0, memory.wide(text), text.length()), "string");
            case Double number -> require(FOUNDATION.call("CFNumberCreate", 0, DOUBLE_TYPE, pair(number, 0)), "number");
            case Point(int x, int y) -> require(SERVICES.call("AXValueCreate", POINT_TYPE, pair(x, y)), "point");
            case Size(int width, int height) ->
                require(SERVICES.call("AXValueCreate", SIZE_TYPE, pair(width, height)), "size");
            case List<?> items ->
                require(
                        FOUNDATION.call(
                                "CFArrayCreate",
                                0,
                                pointers(items),
                                items.size(),
                                FOUNDATION.address("kCFTypeArrayCallBacks")),
                        "array");
            case Map<?, ?> entries ->
                require(
                        FOUNDATION.call(
                                "CFDictionaryCreate",
                                0,
                                pointers(entries.keySet()),
                                pointers(entries.values()),
                                entries.size(),
                                FOUNDATION.address("kCFTypeDictionaryKeyCallBacks"),
                                FOUNDATION.address("kCFTypeDictionaryValueCallBacks")),
                        "dictionary");
            default -> throw new IllegalArgumentException("no Core Foundation type for " + value.getClass());
        };
    }

    /** Nothing for null, or for a type that we have no use for. Each object's type is checked, since programs choose it. */
    Optional<Object> read(long object) {
        return read(object, 0);
    }

    /** The items of an array, which are not ours. */
    List<Long> items(long array) {
        return array == 0 || FOUNDATION.call("CFGetTypeID", array) != FOUNDATION.call("CFArrayGetTypeID")
                ? List.of()
                : LongStream.range(0, FOUNDATION.call("CFArrayGetCount", array))
                        .mapToObj(at -> FOUNDATION.call("CFArrayGetValueAtIndex", array, at))
                        .toList();
    }

    /** Those items of an array that are of a type. */
    <T> List<T> list(long array, Class<T> type) {
        return items(array).stream()
                .flatMap(item -> read(item).stream())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public void close() {
        owned.reversed().forEach(object -> FOUNDATION.call("CFRelease", object));
        memory.close();
        ObjectiveC.RUNTIME.call("objc_autoreleasePoolPop", pool);
    }

    private Optional<Object> read(long object, int depth) {
        if (object == 0 || depth > DEEPEST) {
            return Optional.empty();
        }
        long type = FOUNDATION.call("CFGetTypeID", object);
        if (type == FOUNDATION.call("CFStringGetTypeID")) {
            int length = (int) Math.min(FOUNDATION.call("CFStringGetLength", object), LONGEST_TEXT);
            NativeMemory.Block units = memory.block(2 * length);
            // The range is a structure of two integers, which travels as two arguments.
            FOUNDATION.call("CFStringGetCharacters", object, 0, length, units.address());
            return Optional.of(Texts.wellFormed(units.bytes().asCharBuffer().toString()));
        } else if (type == FOUNDATION.call("CFBooleanGetTypeID")) {
            return Optional.of(FOUNDATION.holds("CFBooleanGetValue", object));
        } else if (type == FOUNDATION.call("CFNumberGetTypeID")) {
            NativeMemory.Block number = memory.block(8);
            FOUNDATION.call("CFNumberGetValue", object, DOUBLE_TYPE, number.address());
            return Optional.of(number.bytes().getDouble(0));
        } else if (type == FOUNDATION.call("CFArrayGetTypeID")) {
            return Optional.of(items(object).stream()
                    .flatMap(item -> read(item, depth + 1).stream())
                    .toList());
        } else if (type == FOUNDATION.call("CFDictionaryGetTypeID")) {
            return Optional.of(dictionary(object, depth));
        } else if (type == SERVICES.call("AXUIElementGetTypeID")) {
            return Optional.of(new NativeAxElement(FOUNDATION.call("CFRetain", object)));
        }
        return type == SERVICES.call("AXValueGetTypeID") ? geometry(object) : Optional.empty();
    }

    private Map<Object, Object> dictionary(long object, int depth) {
        int count = (int) FOUNDATION.call("CFDictionaryGetCount", object);
        NativeMemory.Block keys = memory.block(8 * count);
        NativeMemory.Block values = memory.block(8 * count);
        FOUNDATION.call("CFDictionaryGetKeysAndValues", object, keys.address(), values.address());
        var entries = new HashMap<>();
        for (int at = 0; at < count; at++) {
            Optional<Object> value = read(values.pointer(8 * at), depth + 1);
            read(keys.pointer(8 * at), depth + 1).ifPresent(key -> value.ifPresent(found -> entries.put(key, found)));
        }
        return entries;
    }

    private Optional<Object> geometry(long value) {
        int kind = SERVICES.integer("AXValueGetType", value);
        NativeMemory.Block pair = memory.block(16);
        if ((kind != POINT_TYPE && kind != SIZE_TYPE)
                || !SERVICES.holds("AXValueGetValue", value, kind, pair.address())) {
            return Optional.empty();
        }
        int first = (int) Math.rint(pair.bytes().getDouble(0));
        int second = (int) Math.rint(pair.bytes().getDouble(8));
        return Optional.of(kind == POINT_TYPE ? new Point(first, second) : new Size(first, second));
    }

    private long pair(double first, double second) {
        NativeMemory.Block pair = memory.block(16);
        pair.bytes().putDouble(0, first).putDouble(8, second);
        return pair.address();
    }

    private long pointers(Collection<?> values) {
        NativeMemory.Block pointers = memory.block(8 * values.size());
        values.forEach(value -> pointers.bytes().putLong(of(value)));
        return pointers.address();
    }
}
