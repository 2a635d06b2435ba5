package dev.deskhand.browser.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserPolicyTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private BrowserPolicy policy(String user, String project) {
        scratch.configure("browser: " + user);
        ScratchUser.write(scratch.workspace().resolve(".deskhand/config.json"), "{\"browser\": " + project + "}");
        Caller caller = scratch.caller("c");
        return new BrowserPolicy(
                new Config(caller.workspace(), caller.folders()).section(BrowserSettings.SECTION), caller);
    }

    @ParameterizedTest
    @CsvSource({
        "example.com, https://example.com:8443/x, true",
        "example.com, https://EXAMPLE.com./x, true",
        "example.com, https://www.example.com/, false",
        "example.com, https://example.com@other.test/, false",
        "example.com, https://other.test\\@example.com/, false",
        "example.com, https://example.com.other.test/, false",
        "example.com, blob:https://other.test/1, false",
        "*.example.com, http://a.b.example.com, true",
        "*.example.com, http://example.com, true",
        "*.example.com, http://badexample.com, false",
        "https://example.com, http://example.com, false",
        "https://example.com, https://example.com:8443, false",
        "http://localhost:*, http://localhost:3000/, true",
        "[::1]:80, http://[::1]/, true",
        "bücher.test, https://xn--bcher-kva.test/, true"
    })
    void aPatternAllowsExactlyItsOrigins(String pattern, String url, boolean allowed) {
        assertThat(policy("{allowed_origins: ['" + pattern + "']}", "{}")
                        .refusal(url)
                        .isEmpty())
                .isEqualTo(allowed);
    }

    @Test
    void anUntrustedProjectCanOnlyNarrow() {
        BrowserPolicy policy = policy("{allowed_origins: ['*.a.test', b.test], denied_origins: [x.a.test]}", """
                {"allowed_origins": ["*.a.test", "c.test"], "denied_origins": ["y.a.test"], "file_roots": ["/"],
                 "executable": "/bin/sh", "cdp_url": "auto", "profile": "bank",
                 "secrets": {"s": {"value": "{env:HOME}", "origins": ["a.test"]}}}""");
        assertThat(Stream.of("a", "x.a", "y.a", "b", "c")
                        .filter(host ->
                                policy.refusal("https://" + host + ".test/").isEmpty()))
                .containsExactly("a");
        assertThat(policy.refusal(scratch.home().toUri().toString())).isPresent();
        assertThat(policy.settings())
                .extracting("executable", "cdpUrl", "profile")
                .containsOnlyNulls();
        assertThat(policy.settings().secrets()).isEmpty();
        assertThat(policy("{allowed_origins: [a.test]}", "{\"allowed_origins\": [\"c.test\"]}")
                        .refusal("https://d.test"))
                .isPresent();
    }

    @Test
    void fileRootsWidenWhatMayBeOpenedAndUploaded() {
        Path file = ScratchUser.write(scratch.home().resolve("Documents/a+b 100%.txt"), "x");
        BrowserPolicy policy = policy("{file_roots: ['~/Documents']}", "{}");
        assertThat(policy.upload(file.toString())).isEqualTo(file);
        assertThat(policy.refusal(file.toUri().toString())).isEmpty();
        assertThat(policy.refusal("file://server" + file)).isPresent();
    }
}
