package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLayouts.Length;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** COM: {@code combaseapi.h}. An {@code int} result is an {@code HRESULT}, which is negative for a failure. */
public interface Ole32 {
    Ole32 OLE32 = new NativeLibrary("ole32").bind(Ole32.class);

    int COINIT_MULTITHREADED = 0;
    int COINIT_APARTMENTTHREADED = 2;
    int COINIT_DISABLE_OLE1DDE = 4;
    int CLSCTX_INPROC_SERVER = 1;
    int E_INVALIDARG = 0x80070057;

    /** A pointer to any COM interface. */
    interface ComInterface extends NativeHandle {}

    record Guid(
            int data1, short data2, short data3, @Length(8) byte[] data4) {
        public static Guid of(String text) {
            var bytes = ByteBuffer.wrap(HexFormat.of().parseHex(text.replace("-", "")));
            return new Guid(
                    bytes.getInt(), bytes.getShort(), bytes.getShort(), Arrays.copyOfRange(bytes.array(), 8, 16));
        }
    }

    int CoInitializeEx(@Nullable NativePointer reserved, int model);

    int CoCreateInstance(
            NativeRef<Guid> type,
            @Nullable ComInterface outer,
            int context,
            NativeRef<Guid> iid,
            NativeRef<? extends ComInterface> made);
}
