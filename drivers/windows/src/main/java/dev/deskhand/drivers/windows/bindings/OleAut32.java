package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;

/** COM's strings, arrays and variants: {@code oleauto.h} and {@code oaidl.h}. */
public interface OleAut32 {
    OleAut32 OLEAUT32 = new NativeLibrary("oleaut32").bind(OleAut32.class);

    int VT_I4 = 3;
    int VT_R8 = 5;
    int VT_BSTR = 8;
    int VT_BOOL = 11;
    int VT_ARRAY = 0x2000;

    record Bstr(long address) implements NativeHandle {}

    /** {@code value} is the union, of which {@code vt} says how many low bits count and what they mean. */
    record Variant(char vt, char wReserved1, char wReserved2, char wReserved3, long value, long pRecInfo) {}

    /** With one dimension. */
    record SafeArray(
            char cDims, char fFeatures, int cbElements, int cLocks, NativePointer pvData, int cElements, int lLbound) {}

    Bstr SysAllocString(String text);

    int SysStringByteLen(Bstr text);

    void SysFreeString(Bstr text);

    int VariantClear(NativeRef<Variant> variant);
}
