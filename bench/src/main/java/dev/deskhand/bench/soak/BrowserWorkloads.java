package dev.deskhand.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolClient;
import java.nio.file.Path;
import java.util.Set;

/** Work in a browser, witnessed by the site. */
sealed interface BrowserWorkloads extends SoakWorkload {
    @Override
    default Set<KillTarget> needs() {
        return Set.of(KillTarget.BROWSER, KillTarget.RENDERER);
    }

    @Override
    default void tidy(ToolClient client) {
        client.ok("browse_close", "{}");
    }

    record Forms(ReportingSite site) implements BrowserWorkloads {
        @Override
        public void round(SoakCaller worker, String token) {
            open(worker, site, "form", token);
            worker.ask(reply -> assertThat(reply.text()).contains(token, "button \"Send\""), "browse_snapshot", "{}");
            worker.send(
                    () -> site.receivedOnce("told", "typed-" + token),
                    "browse_type",
                    "{target: 'label=Name', text: %s}",
                    token);
            worker.send(
                    () -> site.receivedOnce("told", "sent-" + token),
                    "browse_click",
                    "{target: 'Send', observe: 'changes'}");
        }
    }

    /** Each round is a new caller, which downloads a file and is then killed with its browser open. */
    record Visits(ReportingSite site, Path downloads) implements BrowserWorkloads {
        @Override
        public void round(SoakCaller worker, String token) {
            worker.comeAgain();
            worker.send(
                    () -> assertThat(downloads.resolve(token + ".txt")).hasContent(token),
                    "batch",
                    "{steps: [{tool: 'browse_open', args: {url: %s}}, {tool: 'browse_click', args: {target: 'Download'}}]}",
                    site.url("form", token));
        }
    }

    record Captures(ReportingSite site, OutputQuotaCheck quota) implements BrowserWorkloads {
        @Override
        public void round(SoakCaller worker, String token) {
            open(worker, site, "noise", token);
            worker.ask(
                    reply -> {
                        assertThat(reply.picture().getRGB(10, 10) & 0xFFFFFF).isEqualTo(ReportingSite.colour(token));
                        assertThat(Path.of(reply.string("path"))).hasSize(reply.number("bytes"));
                        quota.saved(reply.number("bytes"));
                    },
                    "browse_screenshot",
                    "{}");
        }
    }

    private static void open(SoakCaller worker, ReportingSite site, String page, String token) {
        worker.ask(_ -> site.receivedOnce(page, token), "browse_open", "{url: %s}", site.url(page, token));
    }
}
