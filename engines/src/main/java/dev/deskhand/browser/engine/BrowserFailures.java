package dev.deskhand.browser.engine;

import dev.deskhand.browser.policy.CredentialMask;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.Optional;

/** The failures that every engine reports alike. */
public final class BrowserFailures {
    private BrowserFailures() {}

    public static Failure closed(String why) {
        return new Failure(Code.BROWSER_CLOSED, why, "reopen the page with browse_open");
    }

    public static Failure destroyed() {
        return new Failure(
                Code.EXECUTION_CONTEXT_DESTROYED,
                "the page navigated or its frame was removed meanwhile",
                "let it load with browse_wait, then take a fresh browse_snapshot");
    }

    static Failure elementRemoved() {
        return new Failure(
                Code.EXECUTION_CONTEXT_DESTROYED,
                "the page removed the element or drew it anew meanwhile",
                "take a fresh browse_snapshot");
    }

    public static Failure protocol(String what) {
        return new Failure(
                Code.PROTOCOL_ERROR,
                "the browser answered: " + Texts.oneLine(what),
                "try again, and if it persists see browse_status");
    }

    /** {@code why} holds the browser's own name for the error, which decides the next step. */
    public static Failure navigation(String url, String why) {
        String subject = url.startsWith("data:") ? "the data URL" : new CredentialMask(new SecretMask()).text(url);
        Optional<LoadError> known = LoadError.in(why);
        Failure failure = new Failure(
                Code.NAVIGATION_FAILED,
                subject + " did not load"
                        + known.map(error -> ", since " + error.cause()).orElse("") + " (" + Texts.oneLine(why) + ")",
                known.map(error -> error.nextStep(url)).orElse("check the URL and that its server is up"));
        return known.map(error -> failure.with(LoadError.DETAIL, error.toString()))
                .orElse(failure);
    }

    public static Failure unsupported(String engine, String what) {
        return new Failure(
                        Code.NOT_SUPPORTED,
                        engine + " cannot " + what,
                        "do without it, or browse_close and open chromium with the default driver")
                .withSent(Failure.Sent.NOTHING);
    }

    public static Failure launch(String why, String nextStep) {
        return new Failure(Code.BROWSER_LAUNCH_FAILED, why, nextStep);
    }
}
