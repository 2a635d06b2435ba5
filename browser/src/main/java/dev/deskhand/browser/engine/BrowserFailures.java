package dev.deskhand.browser.engine;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;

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

    public static Failure protocol(String what) {
        return new Failure(
                Code.PROTOCOL_ERROR,
                "the browser answered: " + Texts.oneLine(what),
                "try again, and if it persists see browse_status");
    }

    public static Failure navigation(String url, String why) {
        return new Failure(
                Code.NAVIGATION_FAILED,
                (url.startsWith("data:") ? "the data URL" : url) + " did not load (" + Texts.oneLine(why) + ")",
                "check the URL and that its server is up");
    }

    public static Failure launch(String why, String nextStep) {
        return new Failure(Code.BROWSER_LAUNCH_FAILED, why, nextStep);
    }
}
