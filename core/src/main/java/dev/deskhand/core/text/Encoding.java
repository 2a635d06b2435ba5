package dev.deskhand.core.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * How a text file was saved, so that it can be read like a clean one and written back the same way.
 *
 * @param marked whether the file starts with a byte-order mark
 */
public record Encoding(Charset charset, boolean marked) {
    private static final String MARK = "\uFEFF";

    /** Goes by the mark, then by the zero bytes of UTF-16, then UTF-8 if that fits, else Western single bytes. */
    public static Encoding of(byte[] bytes) {
        for (var charset : List.of(
                UTF_8,
                StandardCharsets.UTF_32LE,
                StandardCharsets.UTF_32BE,
                StandardCharsets.UTF_16LE,
                StandardCharsets.UTF_16BE)) {
            byte[] mark = markOf(charset);
            if (bytes.length >= mark.length && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
                return new Encoding(charset, true);
            }
        }
        if (bytes.length >= 2 && bytes.length % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0)) {
            return new Encoding(bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE, false);
        }
        for (var charset : List.of(UTF_8, Charset.forName("windows-1252"))) {
            try {
                charset.newDecoder().decode(ByteBuffer.wrap(bytes));
                return new Encoding(charset, false);
            } catch (CharacterCodingException _) {
                // Not this one; Latin-1 takes any bytes.
            }
        }
        return new Encoding(ISO_8859_1, false);
    }

    /** The text of a file in whichever encoding it has. */
    public static String read(byte[] bytes) {
        return of(bytes).decode(bytes);
    }

    /** The text without its mark. */
    public String decode(byte[] bytes) {
        int start = marked ? markOf(charset).length : 0;
        return new String(bytes, start, bytes.length - start, charset);
    }

    /** The bytes of the text, with the mark if there was one. Throws if the charset lacks a character. */
    public byte[] encode(String text) throws CharacterCodingException {
        var encoded = charset.newEncoder().encode(CharBuffer.wrap(marked ? MARK + text : text));
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return bytes;
    }

    private static byte[] markOf(Charset charset) {
        return MARK.getBytes(charset);
    }
}
