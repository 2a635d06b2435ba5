package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.LoadError;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes certificate exceptions for single origins. The protocol can only switch the checks off for all, so this does
 * what a person does: it visits the origin in a spare tab and accepts the certificate on Firefox's warning page.
 */
final class FirefoxCertificates {
    private static final Duration LIMIT = Duration.ofSeconds(20);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(30);
    private static final String ACCEPT = "document.addCertException?.(true).then(() => true) ?? false";

    private final BidiConnection connection;
    private final Set<String> settled = ConcurrentHashMap.newKeySet();

    FirefoxCertificates(BidiConnection connection) {
        this.connection = connection;
    }

    /** Never waits. If no exception can be made, the request goes on all the same and fails with its own cause. */
    void accept(String url, String spareTab, Runnable then) {
        String origin = BrowserPolicy.originOf(url).orElse("");
        if (settled.contains(origin)) {
            then.run();
            return;
        }
        Thread.startVirtualThread(() -> {
            var _ = Failure.tolerating(() -> visit(origin, spareTab));
            then.run();
        });
    }

    /** The exception ends with the browser. */
    private synchronized boolean visit(String origin, String tab) {
        if (settled.contains(origin)) {
            return true;
        }
        Deadline deadline = Deadline.after(LIMIT);
        try {
            connection.call(BidiCommand.navigate(tab, origin + "/robots.txt"), deadline);
        } catch (Failure failure) {
            if (LoadError.in(failure.reason()).orElse(null) != LoadError.CERTIFICATE) {
                throw failure;
            }
            while (!acceptedOnWarningPage(tab, deadline)) {
                deadline.sleep(BETWEEN_TRIES, "accepting the certificate");
            }
        } finally {
            var _ = Failure.tolerating(() -> connection.call(BidiCommand.navigate(tab, "about:blank"), deadline));
        }
        return settled.add(origin);
    }

    private boolean acceptedOnWarningPage(String tab, Deadline deadline) {
        return Failure.tolerating(
                        () -> connection.call(BidiCommand.evaluate(tab, BidiCommand.World.PAGE, ACCEPT), deadline))
                .filter(answer -> answer.at("/result/value").asBoolean(false))
                .isPresent();
    }
}
