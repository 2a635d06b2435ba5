package dev.deskhand.browser.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BrowserDownloadsTest {
    @Property(seed = "6", tries = 300)
    void aNameThatASiteChoseIsOnePlainFileName(@ForAll String suggested) {
        String name = BrowserDownloads.safeName("../" + suggested);
        assertThat(name).isNotBlank().doesNotStartWith(".").doesNotContain("/", "\\", "\0");
        assertThat(name.getBytes(UTF_8)).hasSizeLessThanOrEqualTo(200);
    }
}
