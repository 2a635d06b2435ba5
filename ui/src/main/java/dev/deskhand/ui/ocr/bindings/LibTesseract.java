package dev.deskhand.ui.ocr.bindings;

import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativePointer;

/** Tesseract's {@code capi.h}. Its strings are UTF-8 on every system, so they pass as bytes that end in NUL. */
public interface LibTesseract {
    int OEM_LSTM_ONLY = 1;
    int PSM_SINGLE_LINE = 7;
    int PSM_RAW_LINE = 13;

    record TessBaseApi(long address) implements NativeHandle {}

    TessBaseApi TessBaseAPICreate();

    int TessBaseAPIInit2(TessBaseApi handle, NativePointer dataPath, byte[] language, int engineMode);

    int TessBaseAPISetVariable(TessBaseApi handle, byte[] name, byte[] value);

    void TessBaseAPISetPageSegMode(TessBaseApi handle, int mode);

    /** The pixels are copied. */
    void TessBaseAPISetImage(
            TessBaseApi handle, byte[] pixels, int width, int height, int bytesPerPixel, int bytesPerLine);

    /** Recognises the image, unless that has been done. */
    NativePointer TessBaseAPIGetTsvText(TessBaseApi handle, int page);

    void TessDeleteText(NativePointer text);

    void TessBaseAPIDelete(TessBaseApi handle);

    /** OpenMP's, which Tesseract is linked with on Debian. */
    void omp_set_max_active_levels(int levels);
}
