package dev.deskhand.ui.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.ui.ocr.bindings.LibTesseract;
import java.nio.ByteBuffer;
import java.util.List;

/** One instance of Tesseract, for one thread at a time. */
final class TesseractEngine implements AutoCloseable {
    private static final String LANGUAGE = "eng";
    private static final String INSTALL =
            "install Tesseract 5 with its English data (Debian: libtesseract5 and tesseract-ocr-eng; Homebrew: tesseract)"
                    + " where Deskhand runs, and restart Deskhand; until then, work from computer_screenshot";

    /** The paper around a line, in pixels. */
    private static final int MARGIN = 10;

    private static final int MOST_BYTES = 1 << 20;
    private static final int WORD_FIELDS = 12;

    /**
     * A word in a line.
     *
     * @param confidence from 0 to 100
     */
    record Reading(String text, int left, int width, float confidence) {}

    private final NativeLibrary library;
    private final LibTesseract tesseract;
    private final LibTesseract.TessBaseApi handle;

    TesseractEngine(NativeLibrary library) {
        this.library = library;
        tesseract = library.bind(LibTesseract.class);
        handle = tesseract.TessBaseAPICreate();
        if (tesseract.TessBaseAPIInit2(handle, NativePointer.NULL, cString(LANGUAGE), LibTesseract.OEM_LSTM_ONLY)
                != 0) {
            close();
            throw new Failure(Code.NOT_SUPPORTED, "Tesseract has no English data to recognise text with", INSTALL);
        }
        // Each line arrives dark on light, so a second try with the colours swapped only costs time.
        tesseract.TessBaseAPISetVariable(handle, cString("tessedit_do_invert"), cString("0"));
        tesseract.TessBaseAPISetVariable(handle, cString("user_defined_dpi"), cString("300"));
        tesseract.TessBaseAPISetVariable(
                handle, cString("debug_file"), cString(Environment.WINDOWS ? "nul" : "/dev/null"));
    }

    /** The library under the first of these names that is installed. */
    static NativeLibrary find(List<String> names) {
        return names.stream()
                .map(NativeLibrary::new)
                .filter(library -> library.has("TessBaseAPIGetTsvText"))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED,
                        "text cannot be recognised in pixels without the Tesseract library",
                        INSTALL));
    }

    /** The words of one line, with their places in its pixels. It is scaled to {@code height} first. */
    List<Reading> read(InkImage line, int height) {
        if (library.has("omp_set_max_active_levels")) {
            // Tesseract's own threads spin while they wait, which on a busy machine is many times slower than one.
            tesseract.omp_set_max_active_levels(0);
        }
        double factor = (double) height / line.height();
        InkImage image =
                line.isCrisp() && factor > 2 ? line.doubled().scaled(factor / 2, MARGIN) : line.scaled(factor, MARGIN);
        byte[] grey = new byte[image.ink().length];
        for (int i = 0; i < grey.length; i++) {
            grey[i] = (byte) ~image.ink()[i];
        }
        List<Reading> words = recognise(grey, image, LibTesseract.PSM_SINGLE_LINE, factor);
        // Its search for a baseline gives up on some short words.
        return words.isEmpty() ? recognise(grey, image, LibTesseract.PSM_RAW_LINE, factor) : words;
    }

    @Override
    public void close() {
        tesseract.TessBaseAPIDelete(handle);
    }

    private List<Reading> recognise(byte[] grey, InkImage image, int mode, double factor) {
        tesseract.TessBaseAPISetPageSegMode(handle, mode);
        tesseract.TessBaseAPISetImage(handle, grey, image.width(), image.height(), 1, image.width());
        NativePointer table = tesseract.TessBaseAPIGetTsvText(handle, 0);
        if (table.isNull()) {
            return List.of();
        }
        try {
            return textAt(table)
                    .lines()
                    .map(row -> row.split("\t", WORD_FIELDS))
                    .filter(fields -> fields.length == WORD_FIELDS && !fields[11].isBlank())
                    .map(fields -> new Reading(
                            fields[11].strip(),
                            (int) ((Integer.parseInt(fields[6]) - MARGIN) / factor),
                            (int) Math.ceil(Integer.parseInt(fields[8]) / factor),
                            Float.parseFloat(fields[10].replace(',', '.'))))
                    .toList();
        } finally {
            tesseract.TessDeleteText(table);
        }
    }

    private static String textAt(NativePointer text) {
        ByteBuffer bytes = NativeMemory.bytes(text, MOST_BYTES);
        int length = 0;
        while (length < MOST_BYTES && bytes.get(length) != 0) {
            length++;
        }
        return UTF_8.decode(bytes.limit(length)).toString();
    }

    private static byte[] cString(String text) {
        return (text + "\0").getBytes(UTF_8);
    }
}
