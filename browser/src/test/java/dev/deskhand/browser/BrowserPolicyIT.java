package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class BrowserPolicyIT extends SharedBrowserFixture {
    private static final String TOKEN = "t0k/en+Välue&9";

    private final BrowserTestSite denied = new BrowserTestSite();

    @Override
    String configuration() {
        return """
                browser:
                  allowed_origins: [127.0.0.1, "%s"]
                  denied_origins: ["%s"]
                  secrets:
                    token: {value: "{env:THE_TOKEN}", origins: ["%s"]}
                """.formatted(BrowserTestSite.crossSite(site.origin()), denied.origin(), site.origin());
    }

    @AfterAll
    void closeTheDeniedSite() {
        denied.close();
    }

    @Test
    void anOriginOutOfBoundsGetsNoRequestByAnyRoute() {
        String secret = denied.page("secret");
        user.call("browse_open", "{url: %s}", secret).failedWith("policy_denied");
        user.call("browse_open", "{url: %s}", BrowserTestSite.crossSite(secret)).failedWith("policy_denied");
        user.call("browse_open", "{url: %s}", site.redirect(site.redirect(secret)))
                .failedWith("policy_denied");
        String nested = BrowserTestSite.crossSite(site.page("<iframe src='" + secret + "'></iframe>"));
        user.show("""
                <iframe src="%1$s"></iframe><iframe src="%2$s"></iframe><iframe src="%3$s"></iframe><img src="%1$s">
                <a href="%1$s">Link</a> <a href="%2$s" target=_blank>Tab</a> <button onclick="window.open('%1$s')">Popup</button>""".formatted(secret, site.redirect(secret), nested));
        for (String way : List.of("Link", "Tab", "Popup")) {
            assertThat(user.click(way).text())
                    .as(way)
                    .contains("blocked: " + denied.origin() + " is in denied_origins");
        }
        user.call("browse_eval", "{expression: %s}", "fetch('" + secret + "', {mode: 'no-cors'})")
                .failedWith("script_error");
        String worker = "fetch('" + secret
                + "', {mode: 'no-cors'}).then(() => postMessage('got'), () => postMessage('stopped'))";
        assertThat(user.eval("new Promise(r => new Worker(URL.createObjectURL(new Blob([`" + worker
                        + "`]))).onmessage = e => r(e.data))"))
                .isEqualTo("stopped");
        String service = site.serve(
                200,
                Map.of("Content-Type", "text/javascript"),
                "onmessage = e => " + worker.replace("postMessage", "e.source.postMessage"));
        assertThat(user.eval("""
                const workers = navigator.serviceWorker; await workers.register('%s'); (await workers.ready).active.postMessage(0);
                new Promise(r => workers.onmessage = e => r(e.data))""".formatted(service))).isEqualTo("stopped");
        assertThat(denied.requests()).isEmpty();
    }

    @Test
    void filesStayInsideTheWorkspace() throws IOException {
        Path outside = ScratchUser.write(user.scratch.home().resolve("private.txt"), "not for pages");
        Path link = Files.createSymbolicLink(user.scratch.workspace().resolve("link.txt"), outside);
        Path inside = ScratchUser.write(
                user.scratch.workspace().resolve("my page.html"),
                "<input type=file id=f><a href='%1$s'>Out</a><iframe src='%1$s'></iframe>".formatted(outside.toUri()));
        for (String url : List.of(
                outside.toUri().toString(), link.toUri().toString(), inside.toUri() + "/%2e%2e/../home/private.txt")) {
            user.call("browse_open", "{url: %s}", url).failedWith("policy_denied");
        }
        user.ok("browse_open", "{url: %s, wait_until: 'load'}", inside.toUri().toString());
        assertThat(user.click("Out").text()).contains("outside the workspace");
        assertThat(user.ok("browse_read", "{}").text()).contains("Out").doesNotContain("not for pages");
        user.call("browse_upload", "{target: 'css=#f', paths: [%s]}", outside).failedWith("policy_denied");
        user.call("browse_upload", "{target: 'css=#f', paths: ['link.txt']}").failedWith("policy_denied");
        assertThat(user.eval("f.files.length")).isEqualTo("0");
    }

    @Test
    void aSecretIsTypedByNameOnItsOriginOnlyAndShowsInNoReply() {
        String foreign = BrowserTestSite.crossSite(site.page("<input aria-label=Foreign>"));
        user.show("""
                <input aria-label=Key id=k oninput="console.log('key', this.value, {v: this.value}); document.title = this.value;
                  echo.textContent = 'x'.repeat(112) + this.value; fetch('/send?k=' + encodeURIComponent(this.value))">
                <h1 id=echo></h1><iframe src="%s"></iframe>""".formatted(foreign));
        user.call("browse_type", "{target: 'label=Foreign', secret: 'token'}").failedWith("policy_denied");
        user.call("browse_type", "{target: 'label=Key', secret: 'other'}").failedWith("invalid_arguments");
        var replies = new ArrayList<>(
                List.of(user.ok("browse_type", "{target: 'label=Key', secret: 'token', observe: 'changes'}")));
        patiently()
                .until(() -> site.requests().stream()
                        .anyMatch(line -> line.startsWith("/send?k=" + URLEncoder.encode(TOKEN, UTF_8))));
        for (String tool :
                List.of("browse_snapshot", "browse_read", "browse_console", "browse_network", "browse_status")) {
            replies.add(user.ok(tool, "{}"));
        }
        replies.add(user.ok("browse_read", "{format: 'html'}"));
        replies.add(user.ok("browse_eval", "{expression: '[k.value, encodeURIComponent(k.value)]'}"));
        replies.add(user.call("browse_eval", "{expression: 'throw new Error(k.value)'}"));
        assertThat(replies)
                .allSatisfy(reply -> assertThat(reply.text() + reply.metadata())
                        .contains("[secret:")
                        .doesNotContain("t0k"));
    }

    @Test
    void aPasswordShowsInNoReplyEvenAfterThePageRevealsIt() {
        user.show(
                "<input type=password id=a value=prefilled-99><input type=password id=b oninput='console.log(this.value)'>");
        user.ok("browse_type", "{target: 'css=#b', text: 'typed-in-77'}");
        assertThat(user.eval("a.type = b.type = 'text'; a.value + b.value")).isEqualTo("[password][password]");
        assertThat(user.snapshot()).doesNotContain("value=");
        assertThat(user.ok("browse_console", "{}").text()).contains("log: [password]");
    }
}
