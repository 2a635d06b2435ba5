package dev.deskhand.core.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Splits a stream into lines of strict UTF-8. A bad line costs only itself. */
public final class LineReader {
    /** What one line turned out to be. */
    public sealed interface Line {
        /** A line that is not blank, without its ending or a byte-order mark. */
        record Text(String text) implements Line {}

        /** A line that was skipped. */
        record Unreadable(String why) implements Line {}
    }

    private final InputStream in;
    private final int maxBytes;
    private final byte[] chunk = new byte[16 * 1024];
    private int position;
    private int filled;

    public LineReader(InputStream in, int maxBytes) {
        this.in = in;
        this.maxBytes = maxBytes;
    }

    /** The next line, or nothing at the end of the stream. The last line needs no ending. */
    public Optional<Line> next() throws IOException {
        while (fill()) {
            Line line = readLine();
            if (!(line instanceof Line.Text(String text) && text.isEmpty())) {
                return Optional.of(line);
            }
        }
        return Optional.empty();
    }

    private Line readLine() throws IOException {
        var bytes = new ByteArrayOutputStream(256);
        long length = 0;
        boolean ended = false;
        while (!ended && fill()) {
            int end = position;
            while (end < filled && chunk[end] != '\n') {
                end++;
            }
            length += end - position;
            if (length <= maxBytes) {
                bytes.write(chunk, position, end - position);
            }
            ended = end < filled;
            position = ended ? end + 1 : end;
        }
        return length > maxBytes
                ? new Line.Unreadable("the line is longer than " + maxBytes + " bytes")
                : decode(bytes);
    }

    private static Line decode(ByteArrayOutputStream bytes) {
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
            return new Line.Text((text.startsWith("\uFEFF") ? text.substring(1) : text).strip());
        } catch (CharacterCodingException _) {
            return new Line.Unreadable("the line is not valid UTF-8");
        }
    }

    private boolean fill() throws IOException {
        while (position == filled) {
            position = 0;
            filled = in.read(chunk);
            if (filled < 0) {
                filled = 0;
                return false;
            }
        }
        return true;
    }
}
