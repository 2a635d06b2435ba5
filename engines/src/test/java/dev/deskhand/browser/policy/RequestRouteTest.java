package dev.deskhand.browser.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RequestRouteTest {
    private static boolean matches(String pattern, String url) {
        return new RequestRoute(pattern, null, new RequestRoute.Action.Fail(), Duration.ZERO, null).matches(url);
    }

    @Test
    void aPatternMatchesAsTheRegularExpressionThatItStandsFor() {
        var random = new Random(19);
        for (int round = 0; round < 5000; round++) {
            String pattern = word(random, "ab/*", 3) + "*" + word(random, "ab/*", 3);
            String url = word(random, "ab/", 9);
            assertThat(matches(pattern, url))
                    .as("%s on %s", pattern, url)
                    .isEqualTo(url.matches(".*" + pattern.replace("*", ".*")));
        }
    }

    @Test
    void aPatternNeedNotSpellTheQueryAndAnOriginCountsOnlyAtTheStart() {
        assertThat(matches("**/api/items", "http://a.test/api/items?page=2")).isTrue();
        assertThat(matches("**/api/items", "http://a.test/api/items/7")).isFalse();
        assertThat(matches("/api/items", "http://a.test/api/items/7")).isTrue();
        assertThat(matches("http://b.test/*", "http://a.test/?next=http://b.test/"))
                .isFalse();
    }

    @Test
    void aProxysAddressIsTakenApartOrRefusedWithoutBeingQuoted() {
        var random = new Random(20);
        for (int round = 0; round < 1000; round++) {
            String password = word(random, "a:@/%# é", 12);
            BrowserProxy proxy = BrowserProxy.parse("http://ada:" + password + "@proxy.test:3128", List.of());
            assertThat(proxy.login()).isEqualTo(new HttpLogin("ada", password));
            assertThat(proxy.server()).isEqualTo("http://proxy.test:3128");
        }
        assertThatThrownBy(() -> BrowserProxy.parse("ftp://ada:hunter2@proxy.test:1", List.of()))
                .hasMessageNotContaining("hunter2");
    }

    private static String word(Random random, String letters, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
