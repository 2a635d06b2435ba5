package dev.deskhand.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Turns bytes into text. No other encoding is tried, since a wrong guess changes passwords and names in silence. */
public final class Utf8 {
    public static final String BYTE_ORDER_MARK = "\uFEFF";
    public static final String CURE = "save it as UTF-8";

    /** Bytes that are not UTF-8 text. The message names the file, the line and the cure. */
    public static final class MalformedException extends IOException {
        private final String reason;
        private final int line;

        private MalformedException(String reason, int line) {
            super(reason + "; " + CURE);
            this.reason = reason;
            this.line = line;
        }

        public int line() {
            return line;
        }

        public Failure toFailure() {
            return Failure.invalid(reason, CURE);
        }
    }

    private Utf8() {}

    /** The file's text, without a byte-order mark. */
    public static String read(Path file) throws IOException {
        return decode(Files.readAllBytes(file), file.toString());
    }

    /**
     * The text, without a byte-order mark. A zero byte is refused, since UTF-16 would otherwise pass for UTF-8.
     *
     * @param source the file's name, or what else to call the bytes in a failure
     */
    public static String decode(byte[] bytes, String source) throws MalformedException {
        var decoded = CharBuffer.allocate(bytes.length);
        boolean malformed =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
        String text = decoded.flip().toString();
        int zero = text.indexOf('\0');
        if (malformed || zero >= 0) {
            int line = Texts.lineAt(text, zero < 0 ? text.length() : zero);
            throw new MalformedException(source + " line " + line + " is not UTF-8", line);
        }
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }
}
