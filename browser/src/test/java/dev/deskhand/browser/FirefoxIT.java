package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One whole job in the installed Firefox. {@link FirefoxEngineIT} has the rest. */
class FirefoxIT {
    @AutoClose
    private final BrowserTestUser user = new BrowserTestUser();

    @Test
    void firefoxFillsAFormShowsWhyItFailedKeepsToTheOriginRulesAndNamesWhatItCannotDo() {
        try (var denied = new BrowserTestSite()) {
            user.scratch.configure("browser: {denied_origins: ['" + denied.origin() + "']}");
            String refusing = user.site.serve(422, Map.of("Content-Type", "text/plain"), "that name is taken");
            String form = user.site.page("""
                    <label>Name <input id=who></label><p id=said></p>
                    <button onclick="fetch('%s', {method: 'POST', body: 'name=' + who.value})
                        .then(answer => answer.text()).then(text => said.textContent = 'Refused')">Save</button>""".formatted(refusing));
            assertThat(user.ok("browse_open", "{browser: 'firefox', url: %s, timeout_ms: 120000}", form)
                            .string("driver"))
                    .isEqualTo("bidi");
            assertThat(user.eval("navigator.userAgent")).contains("Firefox/");

            user.ok("browse_fill", "{fields: {Name: 'Zoë'}, click: 'Save', timeout_ms: 60000}");
            user.ok("browse_wait", "{text: 'Refused', timeout_ms: 60000}");
            patiently()
                    .untilAsserted(() -> assertThat(
                                    user.ok("browse_network", "{id: 2}").text())
                            .contains("POST 422", "name=Zoë", "that name is taken"));

            user.call("browse_open", "{url: %s}", user.site.redirect(denied.page("no")))
                    .failedWith("policy_denied");
            String attempt =
                    "fetch('%s', {mode: 'no-cors'}).then(() => 'sent', () => 'failed')".formatted(denied.page("no"));
            String shared = user.site.serve(
                    200,
                    Map.of("Content-Type", "text/javascript"),
                    "onconnect = async event => event.ports[0].postMessage(await " + attempt + ")");
            assertThat(user.eval("new Promise(tell => new SharedWorker('" + shared
                            + "').port.onmessage = event => tell(event.data))"))
                    .isEqualTo("failed");
            assertThat(denied.requests()).isEmpty();
        }
        assertThat(user.call("browse_emulate", "{color_scheme: 'dark'}")
                        .failedWith("not_supported")
                        .text())
                .contains("Firefox cannot");
        user.call(
                        "browse_open",
                        "{url: %s}",
                        user.scratch.workspace().resolve("a.html").toUri().toString())
                .failedWith("not_supported");
        assertThat(user.call("browse_open", "{browser: 'chromium'}")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("firefox is running");

        user.ok("browse_close", "{}");
        patiently().until(() -> user.browserProcesses().isEmpty());
    }
}
