package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.CredentialMask;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** The requests that fail and the errors that a page has from one moment on. Asking uses up nothing in the logs. */
public final class PageTrouble {
    private static final int MOST_OF_A_KIND = 5;
    private static final int ERROR_CHARS = 300;

    /** One masked line for each failure. They quote the page, so they are untrusted. */
    public record Report(List<String> lines, List<Omission> omissions) {}

    private final PageLog<NetworkExchange> network;
    private final PageLog<TabEvent.Logged> console;
    private final SecretMask secrets;
    private final long networkMark;
    private final long consoleMark;

    PageTrouble(PageLog<NetworkExchange> network, PageLog<TabEvent.Logged> console, SecretMask secrets) {
        this.network = network;
        this.console = console;
        this.secrets = secrets;
        networkMark = network.revision();
        consoleMark = console.revision();
    }

    public Report soFar() {
        var requests = network.since(networkMark).stream()
                .filter(entry -> entry.value().outcome().failed()
                        && !entry.value().outcome().cancelled())
                .toList();
        List<String> errors = console.since(consoleMark).stream()
                .map(PageLog.Entry::value)
                .filter(PageTrouble::isError)
                .map(this::line)
                .distinct()
                .toList();
        var lines = new ArrayList<String>();
        requests.stream()
                .limit(MOST_OF_A_KIND)
                .forEach(entry -> lines.add(Texts.oneLine("Request failed (browse_network id=" + entry.seq() + "): "
                        + RequestLine.withAnswer(entry.value(), secrets))));
        errors.stream().limit(MOST_OF_A_KIND).forEach(lines::add);
        var omissions = new ArrayList<Omission>();
        if (requests.size() > MOST_OF_A_KIND) {
            omissions.add(
                    Omission.truncated(requests.size() - MOST_OF_A_KIND, "failed requests", "see browse_network"));
        }
        if (errors.size() > MOST_OF_A_KIND) {
            omissions.add(Omission.truncated(errors.size() - MOST_OF_A_KIND, "errors", "see browse_console"));
        }
        if (network.droppedSince(networkMark) || console.droppedSince(consoleMark)) {
            omissions.add(Omission.unread("the page logged or requested more than its logs hold", ""));
        }
        return new Report(lines, omissions);
    }

    /** The browser's own message about a failed request would repeat that request's line. */
    private static boolean isError(TabEvent.Logged logged) {
        return logged.level().equals("pageerror")
                || (logged.level().equals("error") && !logged.text().startsWith("Failed to load resource"));
    }

    /** An error's message with the place where it was thrown. */
    private String line(TabEvent.Logged logged) {
        List<String> start = new CredentialMask(secrets)
                .refusal(logged.text())
                .lines()
                .map(String::strip)
                .limit(2)
                .toList();
        return (logged.level().equals("pageerror") ? "Page error: " : "Console error: ")
                + Texts.oneLine(Texts.cut(String.join(" ", start), ERROR_CHARS));
    }
}
