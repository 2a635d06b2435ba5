package dev.deskhand.lsp.source;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How a source file is saved: as its byte-order mark says, else as {@code .editorconfig} does, else in UTF-8. */
public final class SourceEncoding {
    /** The mark of UTF-32LE begins with that of UTF-16LE. */
    private static final List<Charset> MARKABLE = List.of(UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE);

    private static final String CURE = Utf8.CURE + ", or name its charset in .editorconfig";

    private SourceEncoding() {}

    /** The text, without its mark. */
    static String decode(Path file, byte[] bytes) {
        if (isAscii(bytes)) {
            return new String(bytes, UTF_8);
        }
        Optional<Charset> named = charsetOf(file, bytes);
        try {
            if (named.isEmpty()) {
                return Utf8.decode(bytes, file.toString());
            }
            String text =
                    named.get().newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(Utf8.BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (Utf8.MalformedException e) {
            throw new Failure(Code.NOT_SUPPORTED, e.toFailure().reason(), CURE, e);
        } catch (CharacterCodingException e) {
            throw new Failure(Code.NOT_SUPPORTED, file + " is not valid " + named.orElseThrow(), CURE, e);
        }
    }

    /** The edited text, saved as the file was. */
    public static byte[] encode(SourceFile file, String edited) {
        byte[] plain = edited.getBytes(UTF_8);
        if (isAscii(file.bytes()) && isAscii(plain) && file.bytes().length > 0) {
            return plain;
        }
        Charset charset = charsetOf(file.path(), file.bytes()).orElse(UTF_8);
        String mark = isMarked(file.bytes(), charset) ? Utf8.BYTE_ORDER_MARK : "";
        // Some charsets have two spellings for one character, and an edit must leave the rest of the file alone.
        if (!Arrays.equals((mark + file.text().content()).getBytes(charset), file.bytes())
                || !charset.newEncoder().canEncode(edited)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    file.path() + " is to be saved as " + charset + ", which cannot hold the edited text",
                    "nothing was written; convert the file to UTF-8 first");
        }
        return (mark + edited).getBytes(charset);
    }

    /** Such bytes mean the same in every charset that source files use, which saves looking for {@code .editorconfig}. */
    private static boolean isAscii(byte[] bytes) {
        for (byte unit : bytes) {
            if (unit <= 0) {
                return false;
            }
        }
        return true;
    }

    private static Optional<Charset> charsetOf(Path file, byte[] bytes) {
        return MARKABLE.stream()
                .filter(charset -> isMarked(bytes, charset))
                .findFirst()
                .or(() -> configured(file));
    }

    private static Optional<Charset> configured(Path file) {
        String name = EditorConfigRules.of(file).getOrDefault("charset", "unset");
        try {
            return name.equals("unset") ? Optional.empty() : Optional.of(Charset.forName(name.replace("-bom", "")));
        } catch (IllegalArgumentException _) {
            throw Failure.invalid(
                    ".editorconfig gives " + file + " the unknown charset " + Texts.quote(name),
                    "name one such as utf-8, latin1 or utf-16le");
        }
    }

    private static boolean isMarked(byte[] bytes, Charset charset) {
        byte[] mark = Utf8.BYTE_ORDER_MARK.getBytes(charset);
        return MARKABLE.contains(charset)
                && Arrays.equals(bytes, 0, Math.min(bytes.length, mark.length), mark, 0, mark.length);
    }
}
