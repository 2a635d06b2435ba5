package dev.deskhand.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TextsTest {
    @Property(seed = "1", tries = 300)
    void pagesAddUpToTheWholeText(@ForAll("texts") String text, @ForAll @IntRange(min = 1, max = 20) int size) {
        var joined = new StringBuilder();
        TextExcerpt page = new TextExcerpt("", 0, 1, "characters");
        while (page.truncated()) {
            page = TextExcerpt.of(text, page.end(), size);
            assertThat(Texts.length(page.body())).isLessThanOrEqualTo(size);
            assertThat(Texts.wellFormed(page.body())).isEqualTo(page.body());
            joined.append(page.body());
        }
        assertThat(joined.toString()).isEqualTo(text);
    }

    @Property(seed = "1", tries = 300)
    void quotedTextIsOneLineOfJsonThatMeansTheSame(@ForAll String text) {
        assertThat(Texts.quote(text)).doesNotContainPattern("[\\n\\r\\u0085\\u2028\\u2029]");
        assertThat(Json.parse(Texts.quote(text)).stringValue()).isEqualTo(text);
    }

    @Property(seed = "1", tries = 300)
    void utf8IsReadWithOrWithoutItsMarkAndAnyOtherByteIsRefusedAtItsLine(@ForAll("texts") String text)
            throws IOException {
        assertThat(Utf8.decode(text.getBytes(StandardCharsets.UTF_8), "f")).isEqualTo(text);
        assertThat(Utf8.decode(("\uFEFF" + text).getBytes(StandardCharsets.UTF_8), "f"))
                .isEqualTo(text);
        for (Charset other : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE)) {
            var saved = new ByteArrayOutputStream();
            saved.write(text.getBytes(StandardCharsets.UTF_8));
            saved.write("aä.".getBytes(other));
            assertThatIOException()
                    .isThrownBy(() -> Utf8.decode(saved.toByteArray(), "f"))
                    .withMessage("f line %d is not UTF-8; save it as UTF-8", text.split("\n", -1).length);
        }
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", "é", "😀", "\n", "世").list().ofMaxSize(60).map(parts -> String.join("", parts));
    }

    @Test
    void aPageOfItemsHoldsWholeOnesAndPrintsNoneBeyondTheFirstThatDoesNotFit() {
        var printed = new ArrayList<String>();
        TextExcerpt page = TextExcerpt.ofItems(
                List.of("a", "bb", "cc", "d", "e"),
                "rows",
                item -> {
                    printed.add(item);
                    return item;
                },
                1,
                5);

        assertThat(Result.of("", page).text())
                .isEqualTo("bb\ncc\n[... truncated: 2 more rows; continue with offset=3]");
        assertThat(printed).containsExactly("bb", "cc", "d");
    }

    @Test
    void aCutPageSaysHowToGetTheRest() {
        assertThat(Result.of("", TextExcerpt.of("one\ntwo\nthree", 0, 10)).text())
                .isEqualTo("one\ntwo\n[... truncated: 5 more characters; continue with offset=8]");
    }

    @Test
    void halfASurrogatePairIsReplaced() {
        assertThat(Texts.wellFormed("a\uD83Db😀")).isEqualTo("a\uFFFDb😀");
    }
}
