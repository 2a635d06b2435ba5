package dev.deskhand.agent.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class PhraseMatcherTest {
    @Property(seed = "9", tries = 1000)
    void phrasesMatchAsTheirRegularExpressionDoes(
            @ForAll @Chars({'a', 'B', 'c', '\n'}) @StringLength(max = 16) String text) {
        assertThat(new PhraseMatcher("ab…c…a|ccc").foundIn(text))
                .isEqualTo(Pattern.compile("(?i)ab.*c.*a|ccc").matcher(text).find());
    }
}
