package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserLaunch.Kind;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Size;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a call asks of the browser that it starts. Each null is left to the configuration. */
public record LaunchOptions(
        @Nullable Kind kind,
        @Nullable Boolean headless,
        @Nullable Size viewport,
        @Nullable String cdpUrl,
        @Nullable String profile,
        @Nullable String sessionId) {
    public static final LaunchOptions ANY = new LaunchOptions(null, null, null, null, null, null);

    public LaunchOptions {
        if (cdpUrl != null && (profile != null || sessionId != null || (kind != null && kind != Kind.CHROMIUM))) {
            throw Failure.invalid(
                    "cdp_url attaches to a running Chromium, which has its own profile and screen",
                    "leave out browser, profile and session_id");
        } else if (sessionId != null && Boolean.TRUE.equals(headless)) {
            throw Failure.invalid("session_id asks for a visible browser", "leave out headless");
        }
    }

    /** These options with everything decided. */
    LaunchOptions under(InstalledBrowsers installed) {
        BrowserSettings settings = installed.settings();
        Kind chosen = kind != null ? kind : cdpUrl != null ? Kind.CHROMIUM : installed.usual();
        boolean free = chosen == Kind.CHROMIUM && profile == null && sessionId == null;
        String address = cdpUrl == null && free ? settings.cdpUrl() : cdpUrl;
        if (address != null) {
            return new LaunchOptions(chosen, false, viewport, address, null, null);
        }
        boolean hidden = sessionId == null && Objects.requireNonNullElse(headless, settings.headless());
        Size size = viewport == null && hidden ? new Size(1440, 900) : viewport;
        return new LaunchOptions(chosen, hidden, size, null, profile == null ? settings.profile() : profile, sessionId);
    }

    /** Whether a browser that was started with the other options is what these ask for. */
    boolean metBy(LaunchOptions running) {
        return (kind == null || kind == running.kind)
                && (headless == null || running.cdpUrl != null || headless.equals(running.headless))
                && (cdpUrl == null || cdpUrl.equals(running.cdpUrl))
                && (profile == null || profile.equals(running.profile))
                && (sessionId == null || sessionId.equals(running.sessionId));
    }
}
