package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** Routes, whichever engine drives the browser. */
interface RouteContract {
    BrowserTestUser user();

    private String fetched(String url, String options) {
        return user().eval(
                        "fetch('%s', %s).then(async answer => answer.status + ' ' + await answer.text(), () => 'failed')"
                                .formatted(url, options));
    }

    @Test
    default void aRouteAnswersOrFailsOnlyWhatItMatchesUntilItIsRemoved() {
        BrowserTestUser user = user();
        String real = user.site.serve(200, Map.of(), "real");
        String other = user.site.serve(200, Map.of(), "other");
        user.ok(
                "browse_route",
                "{url: %s, method: 'post', status: 503, body: 'bü', headers: {'X-Why': 'test'}}",
                real + "?");
        user.show("<p>Shop");
        assertThat(fetched(real + "?a", "{method: 'POST'}")).isEqualTo("503 bü");
        assertThat(user.site.requests()).noneMatch(line -> line.contains("?a"));
        assertThat(fetched(real + "?b", "{}")).isEqualTo("200 real");
        patiently()
                .untilAsserted(() -> assertThat(
                                user.ok("browse_network", "{all: true}").text())
                        .contains("POST 503 " + real + "?a [fetch, by browse_route]", "?b [fetch]"));

        user.ok("browse_route", "{url: '**/p*?broken', fail: true, times: 1}");
        assertThat(fetched(other + "?broken", "{}")).isEqualTo("failed");
        assertThat(fetched(other + "?broken", "{}")).isEqualTo("200 other");

        assertThat(user.ok("browse_route", "{}").text()).contains("fails (matched 1 of 1)", "gets 503");

        user.ok("browse_route", "{remove: true}");
        assertThat(fetched(real + "?a", "{method: 'POST'}")).isEqualTo("200 real");
    }

    @Test
    default void aRouteStandsInForAServerOfAnotherOriginAndForAWholePage() {
        BrowserTestUser user = user();
        try (var api = new BrowserTestSite()) {
            user.ok("browse_route", "{url: %s, body: '<title>Made up</title>'}", user.site.origin() + "/mock");
            user.ok("browse_route", "{url: %s, method: 'PUT', body: '[1]'}", api.origin() + "/*");
            assertThat(user.ok("browse_open", "{url: %s}", user.site.origin() + "/mock")
                            .string("title"))
                    .isEqualTo("Made up");
            assertThat(fetched(
                            api.origin() + "/items",
                            "{method: 'PUT', headers: {'X-Own': '1'}, credentials: 'include'}"))
                    .isEqualTo("200 [1]");
            assertThat(api.requests()).isEmpty();
        } finally {
            user.ok("browse_route", "{remove: true}");
        }
    }
}
