package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.ApplicationServices.AX;
import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;
import static dev.deskhand.drivers.macos.bindings.LibObjc.LIB_OBJC;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.macos.bindings.ApplicationServices;
import dev.deskhand.drivers.macos.bindings.CoreFoundation;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfDictionary;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfType;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgPoint;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgSize;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Size;
import java.util.ArrayList;
import java.util.List;

/**
 * Core Foundation objects for the length of one piece of work. It is also an autorelease pool, since Java's threads have
 * none and would keep whatever a framework leaves to one.
 */
final class CfScope implements AutoCloseable {
    private final NativePointer pool = LIB_OBJC.objc_autoreleasePoolPush();
    private final List<CfType> owned = new ArrayList<>();

    /** Releases the object on closing. Releasing null would end the process. */
    <T extends CfType> T own(T object) {
        if (!object.isNull()) {
            owned.add(object);
        }
        return object;
    }

    /** Like {@link #own}, for an object that must exist. */
    <T extends CfType> T require(T object, String what) {
        if (object.isNull()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "macOS gave no " + what, "start Deskhand in the user's own session");
        }
        return own(object);
    }

    CfString string(String text) {
        return require(CF.CFStringCreateWithCharacters(null, text.toCharArray(), text.length()), "string");
    }

    CfArray array(List<?> values) {
        List<CfType> items = values.stream().map(this::of).toList();
        return require(CF.CFArrayCreate(null, items, items.size(), CF.typeArrayCallBacks()), "array");
    }

    CfDictionary dictionary(CfString key, Object value) {
        NativePointer forKeys = CF.typeDictionaryKeyCallBacks();
        NativePointer forValues = CF.typeDictionaryValueCallBacks();
        return require(
                CF.CFDictionaryCreate(null, List.of(key), List.of(of(value)), 1, forKeys, forValues), "dictionary");
    }

    CfType of(Object value) {
        return switch (value) {
            case Boolean flag -> flag ? CF.kCFBooleanTrue() : CF.kCFBooleanFalse();
            case String text -> string(text);
            case Double number ->
                require(CF.CFNumberCreate(null, CoreFoundation.kCFNumberDoubleType, NativeRef.to(number)), "number");
            case Point point ->
                require(
                        AX.AXValueCreate(ApplicationServices.kAXValueTypeCGPoint, NativeRef.to(new CgPoint(point))),
                        "point");
            case Size size ->
                require(
                        AX.AXValueCreate(ApplicationServices.kAXValueTypeCGSize, NativeRef.to(new CgSize(size))),
                        "size");
            default -> throw new IllegalArgumentException("no Core Foundation type for " + value.getClass());
        };
    }

    @Override
    public void close() {
        owned.reversed().forEach(CF::CFRelease);
        LIB_OBJC.objc_autoreleasePoolPop(pool);
    }
}
