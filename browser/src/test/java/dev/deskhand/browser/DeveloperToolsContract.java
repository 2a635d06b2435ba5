package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Emulation, PDF, logins, certificates, proxies and origin rules, on the engines that speak a browser's own protocol. */
interface DeveloperToolsContract {
    BrowserTestUser user();

    default void afterOriginRulesChanged() {}

    @AfterEach
    default void dropSettings() {
        user().dropSettings();
    }

    @Test
    default void aPageSeesTheSurroundingsThatAreEmulatedUntilTheyAreReset() {
        BrowserTestUser user = user();
        String facts =
                "[innerWidth, navigator.userAgent == 'Probe/1', navigator.language, (1234.5).toLocaleString(), new Date(0).getHours()].join(' ')";
        String where =
                "new Promise(tell => navigator.geolocation.getCurrentPosition(at => tell(at.coords.latitude), e => tell(e.message)))";
        user.show("<p>Before");
        String real = user.eval(facts);
        String said = user.ok(
                        "browse_emulate",
                        "{viewport: {width: 600, height: 500}, user_agent: 'Probe/1', locale: 'de-DE', timezone: 'Asia/Tokyo', position: {latitude: 59.5, longitude: 10}}")
                .text();
        assertThat(said).contains("600x500", "de-DE", "Asia/Tokyo");

        user.ok("browse_open", "{url: %s}", BrowserTestSite.crossSite(user.site.page("<p>After")));
        assertThat(user.eval(facts)).isEqualTo("600 true de-DE 1.234,5 9");
        assertThat(user.eval(where)).isEqualTo("59.5");
        int id = (int) user.ok("browse_network", "{filter: 'document'}").number("cursor");
        assertThat(user.ok("browse_network", "{id: %s}", id).text())
                .containsIgnoringCase("accept-language: de-DE")
                .contains("Probe/1");

        assertThat(user.ok("browse_emulate", "{offline: true}").text()).contains("offline", "de-DE");
        assertThat(user.eval("fetch('/while-offline').then(() => 'sent', () => 'failed')"))
                .isEqualTo("failed");
        assertThat(user.site.requests()).noneMatch(line -> line.startsWith("/while-offline"));

        user.ok("browse_emulate", "{reset: true}");
        user.ok("browse_history", "{action: 'reload'}");
        assertThat(user.eval(facts)).isEqualTo(real);
        assertThat(user.eval("navigator.permissions.query({name: 'geolocation'}).then(it => it.state)"))
                .isEqualTo("prompt");
        user.call("browse_emulate", "{timezone: 'Mars/Olympus'}").failedWith("invalid_arguments");
    }

    @Test
    default void aPdfHasThePrintedPageAndReplacesNoFileUnasked() {
        BrowserTestUser user = user();
        Path file = ScratchUser.write(user.scratch.workspace().resolve("invoice.pdf"), "the user's own");
        user.show(
                "<style>@media print { nav { display: none } }</style><nav>Menu</nav><h1>Invoice 42</h1><p style='break-before: page'>Terms");
        user.call("browse_screenshot", "{format: 'pdf', path: 'invoice.pdf'}").failedWith("invalid_arguments");
        assertThat(file).hasContent("the user's own");
        user.ok("browse_screenshot", "{path: 'invoice.pdf', overwrite: true}");
        String fresh = user.ok("browse_screenshot", "{format: 'pdf'}").string("path");
        for (String saved : List.of(file.toString(), fresh)) {
            assertThat(user.scratch.run(user.scratch.environment(), "pdftotext", saved, "-"))
                    .containsSubsequence("Invoice 42", "\f", "Terms")
                    .doesNotContain("Menu");
        }
    }

    @Test
    default void aDemandForALoginNamesTheWayInAndASecretAnswersOnlyItsOwnOrigin() throws IOException {
        BrowserTestUser user = user();
        String password = "t0k/en+Välue&9";
        try (var staff = GuardedTestSite.wanting("ada:" + password);
                var named = GuardedTestSite.wanting("grace:" + password);
                var stranger = GuardedTestSite.wanting("eve:unknown")) {
            assertThat(user.call("browse_open", "{url: %s}", staff.origin())
                            .failedWith("navigation_failed")
                            .text())
                    .contains("asks for a login", "browser.secrets", staff.origin())
                    .doesNotContain("server is up");

            user.reconfigure("""
                    browser:
                      secrets:
                        staff: {username: ada, value: "{env:THE_TOKEN}", origins: ["%s"]}
                        plain: {value: "{env:THE_TOKEN}", origins: ["%s"]}""".formatted(staff.origin(), named.origin()), "Secret staff");
            assertThat(user.ok("browse_open", "{url: %s}", staff.origin()).string("title"))
                    .isEqualTo("Inside");
            int id = (int) user.ok("browse_network", "{}").number("cursor");
            assertThat(user.ok("browse_network", "{id: %s}", id).text())
                    .contains("GET 200")
                    .doesNotContain("YWRhO", "t0k");

            assertThat(user.call("browse_open", "{url: %s}", named.origin())
                            .failedWith("navigation_failed")
                            .text())
                    .contains("login: {username, secret}", "plain");
            String login = "{url: %s, login: {username: %s, secret: 'plain'}}";
            assertThat(user.call("browse_open", login, named.origin(), "wrong")
                            .failedWith("navigation_failed")
                            .text())
                    .contains("refused the one given");
            assertThat(named.requests()).containsOnlyOnce("/ wrong:" + password);
            assertThat(user.ok("browse_open", login, named.origin(), "grace").string("title"))
                    .isEqualTo("Inside");

            user.call("browse_open", login, stranger.origin(), "grace").failedWith("policy_denied");
            user.call("browse_open", "{url: %s}", user.site.redirect(stranger.origin()))
                    .failedWith("navigation_failed");
            assertThat(stranger.requests()).isNotEmpty().noneMatch(line -> line.contains(":"));
        }
    }

    @Test
    default void aBadCertificateIsNamedAndAcceptedOnlyForTheOriginsThatTheUserListed()
            throws IOException, GeneralSecurityException {
        BrowserTestUser user = user();
        try (var listed = GuardedTestSite.selfSigned(user.scratch);
                var other = GuardedTestSite.selfSigned(user.scratch)) {
            ScratchUser.write(
                    user.scratch.workspace().resolve(".deskhand/config.json"),
                    "{\"browser\": {\"insecure_origins\": [\"" + other.origin() + "\", \"" + listed.origin() + "\"]}}");
            assertThat(user.call("browse_open", "{url: %s}", listed.origin())
                            .failedWith("navigation_failed")
                            .text())
                    .contains("certificate is not trusted", listed.origin() + " to browser.insecure_origins");

            user.reconfigure(
                    "browser: {insecure_origins: ['" + listed.origin() + "']}",
                    "not checked for " + listed.origin() + ".");
            assertThat(user.ok("browse_open", "{url: %s}", listed.origin()).string("title"))
                    .isEqualTo("Inside");
            assertThat(user.eval("fetch('%s', {mode: 'no-cors'}).then(() => 'sent', () => 'failed')"
                            .formatted(other.origin())))
                    .isEqualTo("failed");
            assertThat(user.call("browse_open", "{url: %s}", user.site.redirect(other.origin()))
                            .failedWith("navigation_failed")
                            .text())
                    .contains("certificate is not trusted", other.origin() + " to browser.insecure_origins");
            assertThat(other.requests()).isEmpty();
        } finally {
            Files.deleteIfExists(user.scratch.workspace().resolve(".deskhand/config.json"));
        }
    }

    @Test
    default void originRulesHoldForRedirectsFramesWorkersAndRoutes() {
        BrowserTestUser user = user();
        try (var denied = new BrowserTestSite()) {
            user.reconfigure("browser: {denied_origins: ['" + denied.origin() + "']}", "Denied origins");
            afterOriginRulesChanged();
            String there = denied.page("no");
            String worker = user.site.serve(
                    200,
                    Map.of("Content-Type", "text/javascript"),
                    "fetch('" + there
                            + "', {mode: 'no-cors'}).then(() => postMessage('sent'), () => postMessage('failed'))");
            user.show("<title>Here</title><img src='%s'><iframe src='%s'></iframe>".formatted(there, there));
            assertThat(user.eval(
                            "new Promise(tell => new Worker('" + worker + "').onmessage = event => tell(event.data))"))
                    .isEqualTo("failed");
            user.call("browse_open", "{url: %s}", user.site.redirect(there)).failedWith("policy_denied");

            user.call("browse_route", "{url: %s, body: 'mock'}", there).failedWith("policy_denied");
            user.ok("browse_route", "{url: '/mocked', body: 'mock'}");
            user.ok("browse_route", "{url: '/detour', status: 302, headers: {Location: %s}}", there);
            assertThat(user.eval(
                            "fetch('%s/mocked').then(() => 'answered', () => 'failed')".formatted(denied.origin())))
                    .isEqualTo("failed");
            user.call("browse_open", "{url: %s}", user.site.origin() + "/detour")
                    .failedWith("policy_denied");
            assertThat(user.eval("document.title")).isEqualTo("Here");
            assertThat(denied.requests()).isEmpty();
            user.ok("browse_route", "{remove: true}");
        } finally {
            user.dropSettings();
            afterOriginRulesChanged();
        }
    }

    @Test
    default void requestsGoThroughTheProxyWithItsLoginUnlessTheyBypassIt() throws IOException {
        BrowserTestUser user = user();
        try (var proxy = GuardedTestSite.proxyWanting("ada:proxy-pass")) {
            user.reconfigure(
                    "browser: {proxy: '%s', proxy_bypass: [localhost]}"
                            .formatted(proxy.origin().replace("//", "//ada:proxy-pass@")),
                    "Proxy: ");
            user.restartBrowser();
            String page = user.site.page("<title>Direct</title>");
            assertThat(user.ok("browse_open", "{url: %s}", page).string("title"))
                    .isEqualTo("Inside");
            assertThat(proxy.requests()).contains(page + " ada:proxy-pass");
            assertThat(user.ok("browse_open", "{url: %s}", BrowserTestSite.crossSite(page))
                            .string("title"))
                    .isEqualTo("Direct");
            assertThat(user.ok("browse_status", "{}").text())
                    .contains("Proxy: " + proxy.origin())
                    .doesNotContain("proxy-pass");
        } finally {
            user.dropSettings();
            user.restartBrowser();
        }
    }

    @Test
    default void aDelayedRequestIsHeldBackWhileThePageCanBeUsed() {
        BrowserTestUser user = user();
        user.show("<p>Shop");
        user.ok("browse_route", "{url: '/held', delay_ms: 120000}");
        user.ok("browse_route", "{url: '/brief', delay_ms: 50}");
        assertThat(user.eval("fetch('/held'); fetch('/brief').then(answer => answer.status)"))
                .isEqualTo("404");
        assertThat(user.ok("browse_network", "{}").text()).contains("GET PENDING " + user.site.origin() + "/held");
        assertThat(user.site.requests()).noneMatch(line -> line.startsWith("/held"));
        user.ok("browse_route", "{remove: true}");
    }

    @Test
    default void anAnswerThatThePageNeverReadsIsShownAlsoAfterThePageHasGone() {
        BrowserTestUser user = user();
        Map<String, String> unstored = Map.of("Content-Type", "application/json", "Cache-Control", "no-store");
        String refusing = user.site.serve(409, unstored, "{\"error\":\"sold out\"}");
        String accepting = user.site.serve(200, unstored, "{\"saved\":false}");
        user.show("<p>Shop");
        user.eval("(async () => { window.kept = [await fetch('%s'), await fetch('%s')]; })()"
                .formatted(refusing, accepting));
        patiently()
                .untilAsserted(() -> assertThat(
                                user.ok("browse_network", "{all: true}").text())
                        .contains("sold out"));
        patiently()
                .untilAsserted(() ->
                        assertThat(user.ok("browse_network", "{id: 3}").text()).doesNotContain("still under way"));
        user.ok("browse_open", "{url: %s}", BrowserTestSite.crossSite(user.site.page("<p>Elsewhere")));
        assertThat(user.ok("browse_network", "{id: 3}").text()).contains("{\"saved\":false}");
    }

    @Test
    default void aLinkThatDoesNotLoadSaysWhy() throws IOException {
        BrowserTestUser user = user();
        try (var staff = GuardedTestSite.wanting("ada:unknown")) {
            user.show("<a href='" + staff.origin() + "'>Staff</a>");
            assertThat(user.click("Staff").text()).contains(staff.origin() + " asks for a login", "browser.secrets");
        }
        String gone;
        try (var site = new BrowserTestSite()) {
            gone = site.page("never");
        }
        user.show("<a href='" + gone + "'>Away</a>");
        assertThat(user.click("Away").text()).contains(gone + " did not load", "CONNECTION_REFUSED");
        assertThat(user.ok("browse_network", "{failed_only: true}").text()).contains("GET FAILED " + gone);
    }

    @Test
    default void aLoggedObjectIsShownInDepthAndARefusedSocketHasItsLine() {
        BrowserTestUser user = user();
        user.show(
                "<script>console.error('failed', {detail: {ids: [1, 2], token: 'abc123def'}}); new WebSocket(`ws://${location.host}/live`)</script>");
        patiently()
                .untilAsserted(() -> assertThat(
                                user.ok("browse_console", "{all: true}").text())
                        .contains("failed {detail: {ids: [1, 2], token: [masked]}}"));
        patiently()
                .untilAsserted(() -> assertThat(user.ok("browse_network", "{all: true, failed_only: true}")
                                .text())
                        .contains("/live [websocket]"));
    }
}
