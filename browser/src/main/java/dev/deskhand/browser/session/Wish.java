package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Launch;
import dev.deskhand.browser.guard.BrowserSettings;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Size;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a call asks of the browser that it starts. Each null is left to the configuration. */
public record Wish(
        Launch.@Nullable Kind kind,
        @Nullable Boolean headless,
        @Nullable Size viewport,
        @Nullable String cdpUrl,
        @Nullable String profile,
        @Nullable String sessionId) {
    public static final Wish ANY = new Wish(null, null, null, null, null, null);

    public Wish {
        if (cdpUrl != null
                && (profile != null || sessionId != null || (kind != null && kind != Launch.Kind.CHROMIUM))) {
            throw Failure.invalid(
                    "cdp_url attaches to a running Chromium, which has its own profile and screen",
                    "leave out browser, profile and session_id");
        } else if (sessionId != null && Boolean.TRUE.equals(headless)) {
            throw Failure.invalid("session_id asks for a visible browser", "leave out headless");
        }
    }

    /** This wish with everything decided. */
    Wish under(BrowserSettings settings) {
        Launch.Kind make = Objects.requireNonNullElse(kind, Launch.Kind.CHROMIUM);
        boolean free = make == Launch.Kind.CHROMIUM && profile == null && sessionId == null;
        String address = cdpUrl == null && free ? settings.cdpUrl() : cdpUrl;
        if (address != null) {
            return new Wish(make, false, viewport, address, null, null);
        }
        boolean unseen = sessionId == null && Objects.requireNonNullElse(headless, settings.headless());
        Size size = viewport == null && unseen ? new Size(1440, 900) : viewport;
        return new Wish(make, unseen, size, null, profile == null ? settings.profile() : profile, sessionId);
    }

    /** Whether a browser that was started for the other wish is what this one asks for. */
    boolean metBy(Wish running) {
        return (kind == null || kind == running.kind)
                && (headless == null || running.cdpUrl != null || headless.equals(running.headless))
                && (cdpUrl == null || cdpUrl.equals(running.cdpUrl))
                && (profile == null || profile.equals(running.profile))
                && (sessionId == null || sessionId.equals(running.sessionId));
    }
}
