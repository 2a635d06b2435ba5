package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.core.ffi.NativeLibrary.Variable;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reference-counted values. The first argument of a {@code Create} function is an allocator, or null for the default. */
public interface CoreFoundation {
    CoreFoundation CF = MacFrameworks.named("CoreFoundation").bind(CoreFoundation.class);

    long kCFNumberDoubleType = 13;

    /** {@code CFTypeRef}, which every Objective-C object is too. */
    interface CfType extends NativeHandle {}

    /** An object whose type must be asked, since another program may have chosen it. */
    record CfObject(long address) implements CfType {}

    record CfString(long address) implements CfType {}

    record CfArray(long address) implements CfType {}

    record CfDictionary(long address) implements CfType {}

    record CfData(long address) implements CfType {}

    record CfRange(long location, long length) {}

    CfObject CFRetain(CfType object);

    void CFRelease(CfType object);

    boolean CFEqual(CfType one, CfType other);

    long CFHash(CfType object);

    long CFGetTypeID(CfType object);

    long CFBooleanGetTypeID();

    @Variable
    CfObject kCFBooleanTrue();

    @Variable
    CfObject kCFBooleanFalse();

    boolean CFBooleanGetValue(CfType flag);

    long CFNumberGetTypeID();

    CfObject CFNumberCreate(@Nullable CfObject allocator, long type, NativeRef<Double> value);

    boolean CFNumberGetValue(CfType number, long type, NativeRef<Double> value);

    long CFStringGetTypeID();

    CfString CFStringCreateWithCharacters(@Nullable CfObject allocator, char[] units, long count);

    long CFStringGetLength(CfString text);

    void CFStringGetCharacters(CfString text, CfRange range, char[] units);

    long CFArrayGetTypeID();

    @AddressOf("kCFTypeArrayCallBacks")
    NativePointer typeArrayCallBacks();

    CfArray CFArrayCreate(@Nullable CfObject allocator, List<CfType> items, long count, NativePointer callBacks);

    long CFArrayGetCount(CfArray array);

    CfObject CFArrayGetValueAtIndex(CfArray array, long index);

    long CFDictionaryGetTypeID();

    @AddressOf("kCFTypeDictionaryKeyCallBacks")
    NativePointer typeDictionaryKeyCallBacks();

    @AddressOf("kCFTypeDictionaryValueCallBacks")
    NativePointer typeDictionaryValueCallBacks();

    CfDictionary CFDictionaryCreate(
            @Nullable CfObject allocator,
            List<CfType> keys,
            List<CfType> values,
            long count,
            NativePointer keyCallBacks,
            NativePointer valueCallBacks);

    long CFDictionaryGetCount(CfDictionary dictionary);

    /** Fills both arrays with the addresses of objects. */
    void CFDictionaryGetKeysAndValues(CfDictionary dictionary, long[] keys, long[] values);

    NativePointer CFDataGetBytePtr(CfData data);
}
