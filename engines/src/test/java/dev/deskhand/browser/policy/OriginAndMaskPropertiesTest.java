package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import java.net.URLEncoder;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class OriginAndMaskPropertiesTest {
    @Provide
    Arbitrary<String> secrets() {
        return Arbitraries.strings()
                .withChars("abXY09 \"\\/&<>%+=é你$.[")
                .ofMaxLength(30)
                .map(middle -> "q" + middle + "z");
    }

    @Property(seed = "1", tries = 300)
    void aSecretIsMaskedHoweverItIsEscaped(@ForAll("secrets") String secret) {
        var mask = new SecretMask();
        mask.hide(secret, "[secret:s]");
        String html = secret.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
        for (String spelt : List.of(
                secret, URLEncoder.encode(secret, UTF_8), Json.write(secret).replaceAll("^\"|\"$", ""), html)) {
            assertThat(mask.apply(mask.apply("(" + spelt + ")"))).isEqualTo("([secret:s])");
        }
    }

    @Property(seed = "2", tries = 300)
    void anOriginCoversItselfAndNoLongerName(
            @ForAll @AlphaChars @StringLength(min = 1, max = 20) String host,
            @ForAll @IntRange(min = 1, max = 65_535) int port) {
        OriginPattern pattern = OriginPattern.parse("https://" + host + ":" + port);
        assertThat(OriginPattern.parse(pattern.toString())).isEqualTo(pattern);
        assertThat(OriginPattern.ofUrl("https://u@" + host + ":" + port + "/a?b"))
                .get()
                .matches(pattern::covers);
        assertThat(OriginPattern.ofUrl("https://x" + host + ":" + port)).get().matches(other -> !pattern.covers(other));
    }
}
