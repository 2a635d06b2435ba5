package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the logs show of a page's requests and errors, whichever engine drives the browser. */
interface RequestLogContract {
    BrowserTestUser user();

    /** The number of the latest request whose line has the text, once there is one. */
    private int idOf(String part) {
        var line = Pattern.compile("(?s).*#(\\d+) [^\\n]*" + Pattern.quote(part) + ".*");
        String listed = patiently()
                .until(
                        () -> user().ok("browse_network", "{all: true, clear: false}")
                                .text(),
                        text -> line.matcher(text).matches());
        return Integer.parseInt(line.matcher(listed).replaceFirst("$1"));
    }

    @Test
    default void oneFilterUsesUpNothingThatAnotherAsksFor() {
        BrowserTestUser user = user();
        String fine = user.site.serve(200, Map.of(), "ok");
        user.show("<script>console.warn('careful'); console.error('broken')</script>");
        user.eval(
                "Promise.all(['%s', '/absent'].map(url => fetch(url).then(answer => answer.text())))".formatted(fine));
        idOf("GET 200 " + fine);
        idOf("GET 404");

        assertThat(user.ok("browse_network", "{failed_only: true}").text())
                .containsOnlyOnce("/absent")
                .doesNotContain(fine);
        assertThat(user.ok("browse_network", "{filter: 'fetch'}").text())
                .containsOnlyOnce(fine)
                .containsSubsequence(fine, "Shown before:", "/absent");
        assertThat(user.ok("browse_network", "{}").text())
                .containsOnlyOnce("[document]")
                .doesNotContain("[fetch]");
        assertThat(user.ok("browse_network", "{}").text()).contains("Nothing new.", "3 entries that were shown before");
        assertThat(user.ok("browse_network", "{all: true}").number("count")).isEqualTo(3);

        assertThat(user.ok("browse_console", "{level: 'error'}").text())
                .contains("broken")
                .doesNotContain("careful");
        assertThat(user.ok("browse_console", "{level: 'warning'}").text()).contains("careful");
    }

    @Test
    default void aRequestThatWasShownWhilePendingComesUpAgainWithItsAnswer() {
        BrowserTestUser user = user();
        var release = new CompletableFuture<Boolean>();
        String slow = user.site.slowPage("late", release);
        user.show("<script>fetch('" + slow + "')</script>");
        int id = idOf("GET PENDING " + slow);
        user.ok("browse_network", "{}");
        release.complete(true);
        idOf("GET 200 " + slow);
        assertThat(user.ok("browse_network", "{}").text()).contains("#" + id + " GET 200 " + slow);
    }

    @Test
    default void aFailedRequestShowsWhyWithItsCredentialsMaskedAlsoAfterThePageHasGone() {
        BrowserTestUser user = user();
        String refusing = user.site.serve(
                422,
                Map.of(
                        "Content-Type",
                        "application/json",
                        "X-Trace",
                        "abc",
                        "Set-Cookie",
                        "sid=cookie-in-4711; HttpOnly"),
                "{\"errors\":{\"qty\":\"must be a number\",\"password\":\"is too short\"},\"got\":\"body-pass-4711\"}");
        user.show("<p>Shop");
        user.eval("""
                document.cookie = 'login=cookie-out-4711';
                fetch('%s?page=2&api_key=query-4711', {method: 'POST',
                    headers: {Authorization: 'Bearer header-4711', 'Content-Type': 'application/json'},
                    body: JSON.stringify({qty: 'two', user: {password: 'body-pass-4711'}})}).then(answer => answer.text())""".formatted(refusing));
        int id = idOf("must be a number");
        user.eval("document.cookie = 'login=; max-age=0'");

        ToolReply shown = user.ok("browse_network", "{id: %s}", id);
        assertThat(shown.text())
                .contains("POST 422 " + refusing + "?page=2&api_key=[masked]", "Timing: ", "Bearer [masked]")
                .containsIgnoringCase("x-trace: abc")
                .contains("{\"qty\":\"two\",\"user\":{\"password\":\"[masked]\"}}", "\"password\":\"is too short\"");
        assertThat(shown.text() + shown.metadata()).doesNotContain("-4711");

        user.ok("browse_open", "{url: %s}", BrowserTestSite.crossSite(user.site.page("<p>Elsewhere")));
        assertThat(user.ok("browse_network", "{id: %s}", id).text()).contains("must be a number");
        user.call("browse_network", "{id: 999}").failedWith("invalid_arguments");
        user.ok("browse_cookies", "{action: 'clear'}");
    }

    @Test
    default void aLongBodyIsPagedAndEachStepOfARedirectHasItsLine() {
        BrowserTestUser user = user();
        String large = user.site.serve(200, Map.of("Content-Type", "text/plain"), "row\n".repeat(30_000) + "the end");
        String moved = user.site.redirect(large);
        user.show("<p>Here");
        user.eval("fetch('%s').then(answer => answer.text()).then(text => text.length)".formatted(moved));
        assertThat(user.ok("browse_network", "{id: %s}", idOf("GET 302 " + moved))
                        .text())
                .containsIgnoringCase("location: " + large);
        int id = idOf("GET 200 " + large);
        patiently()
                .untilAsserted(() -> assertThat(
                                user.ok("browse_network", "{id: %s}", id).text())
                        .contains("row\nrow", "continue with offset=")
                        .doesNotContain("the end"));
        assertThat(user.ok("browse_network", "{id: %s, offset: 119000}", id).text())
                .contains("the end");
    }
}
