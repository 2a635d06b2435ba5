package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.browser.session.BrowserDisplays;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A made-up user with a runtime, one caller and a site. */
final class BrowserTestUser implements ToolClient, AutoCloseable {
    final ScratchUser scratch = new ScratchUser();
    final BrowserTestSite site = new BrowserTestSite();
    final BrowserFamily family;
    final Toolbox toolbox;
    private final Lazy<ToolClient> client;

    BrowserTestUser() {
        this(BrowserDisplays.OWN);
    }

    BrowserTestUser(BrowserDisplays displays) {
        family = new BrowserFamily(scratch.children(), new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES), displays);
        toolbox = new Toolbox(List.of(family), List.of());
        client = new Lazy<>(() -> connect("first"));
    }

    ToolClient connect(String id) {
        return ToolClient.of(toolbox.connect(
                Caller.of(id, scratch.workspace(), scratch.environment().with("THE_TOKEN", "t0k/en+Välue&9"))));
    }

    @Override
    public CompletableFuture<ToolReply> submit(String tool, JsonNode arguments, Cancellation cancellation) {
        return client.get().submit(tool, arguments, cancellation);
    }

    /** Changes the settings of a runtime that has begun, and waits until its status shows the change. */
    void reconfigure(String yaml, String shown) {
        scratch.configure(yaml);
        patiently().until(() -> ok("browse_status", "{}").text().contains(shown));
    }

    void dropSettings() {
        scratch.configure("");
        patiently()
                .until(() -> ok("browse_status", "{}")
                        .text()
                        .lines()
                        .noneMatch(line -> line.matches("(Secret|Proxy|Certificates|Denied origins)\\b.*")));
    }

    /** Ends the browser, and starts one of the same make under the settings as they are now. */
    void restartBrowser() {
        String make = ok("browse_status", "{}").metadata().path("engine").asString("chromium");
        ok("browse_close", "{}");
        ok("browse_open", "{browser: %s}", make);
    }

    ToolReply show(String html) {
        return ok("browse_open", "{url: %s, wait_until: 'load'}", site.page(html));
    }

    /** What a script gives in the active page. */
    String eval(String expression) {
        return valueOf(ok("browse_eval", "{expression: %s}", expression));
    }

    /** The line after the mark of untrusted content. */
    static String valueOf(ToolReply reply) {
        return reply.text().lines().skip(1).findFirst().orElse("");
    }

    String snapshot() {
        return ok("browse_snapshot", "{}").text();
    }

    ToolReply click(String target) {
        return ok("browse_click", "{target: %s}", target);
    }

    /** The ref on the line of a fresh snapshot that starts with the role and name. */
    String ref(String line) {
        String snapshot = snapshot();
        Matcher found =
                Pattern.compile(Pattern.quote("- " + line) + " \\[ref=(e\\d+)]").matcher(snapshot);
        assertThat(found.find()).as("%s has a ref in %s", line, snapshot).isTrue();
        return found.group(1);
    }

    /** The processes of the browsers that this user's runtimes started. */
    List<ProcessHandle> browserProcesses() {
        return ProcessHandle.allProcesses()
                .filter(process -> ScratchUser.commandLineOf(process)
                        .contains(scratch.home().toString()))
                .toList();
    }

    @Override
    public void close() {
        toolbox.close();
        site.close();
        scratch.close();
    }
}
