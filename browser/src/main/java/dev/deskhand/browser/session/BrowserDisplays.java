package dev.deskhand.browser.session;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import org.jspecify.annotations.Nullable;

/** Lends a visible browser a screen. Only {@code app} knows the desktop sessions. */
public interface BrowserDisplays {
    /** Knows no desktop but the caller's own. */
    BrowserDisplays OWN = (call, sessionId) -> {
        if (sessionId != null || call.caller().sandboxOnly()) {
            throw new Failure(
                    Code.NOT_SUPPORTED, "no sandbox desktop can lend its screen", "leave the browser headless");
        }
        return call.caller().environment();
    };

    /**
     * The environment in which a program shows on that desktop session.
     *
     * @param sessionId null for the session that the caller's desktop tools use by default
     */
    Environment screenFor(Call call, @Nullable String sessionId);
}
