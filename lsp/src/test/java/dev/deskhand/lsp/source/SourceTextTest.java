package dev.deskhand.lsp.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.Test;

class SourceTextTest {
    @Property(seed = "3", tries = 300)
    void linesAndOffsetsAgreeWithThePlatformsOwn(@ForAll("texts") String content) {
        var text = new SourceText(content);
        List<String> lines = List.of(content.split("\r\n|\r|\n", -1));

        assertThat(IntStream.range(0, text.lineCount()).mapToObj(text::line)).isEqualTo(lines);
        for (int line = 0; line < lines.size(); line++) {
            var end = new Position(line, lines.get(line).length());
            assertThat(text.position(text.offset(new Position(line, 999)))).isEqualTo(end);
        }
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("a\r\né ").ofMaxLength(20);
    }

    @Test
    void onlyWholeWordsAreOccurrences() {
        assertThat(new SourceText("😀 id ids _id $id id$").occurrences("id"))
                .extracting(LspRanges::show)
                .containsExactly("L0:3-L0:5", "L0:15-L0:17");
    }
}
