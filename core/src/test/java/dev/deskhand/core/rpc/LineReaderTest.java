package dev.deskhand.core.rpc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    private static List<LineReader.Line> linesOf(InputStream in, int limit) throws IOException {
        var reader = new LineReader(in, limit);
        var lines = new ArrayList<LineReader.Line>();
        for (var line = reader.next(); line.isPresent(); line = reader.next()) {
            lines.add(line.get());
        }
        return lines;
    }

    @Test
    void aBadLineCostsOnlyItself() throws IOException {
        byte[] bytes = "\u00EF\u00BB\u00BFone\r\n\n\u00FF\nfar too long a line\nlast".getBytes(ISO_8859_1);
        assertThat(linesOf(new ByteArrayInputStream(bytes), 10))
                .containsExactly(
                        new LineReader.Line.Text("one"),
                        new LineReader.Line.Unreadable("the line is not valid UTF-8"),
                        new LineReader.Line.Unreadable("the line is longer than 10 bytes"),
                        new LineReader.Line.Text("last"));
    }

    @Property(seed = "1", tries = 200)
    void linesSurviveBeingSplitAnywhere(
            @ForAll("lines") List<String> lines, @ForAll @IntRange(min = 1, max = 7) int chunk) throws IOException {
        var trickle = new ByteArrayInputStream(String.join("\r\n", lines).getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, chunk));
            }
        };
        assertThat(linesOf(trickle, 1000))
                .isEqualTo(lines.stream().map(LineReader.Line.Text::new).toList());
    }

    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.strings()
                .withChars("a{é日")
                .ofMinLength(1)
                .ofMaxLength(20)
                .list()
                .ofMaxSize(10);
    }
}
