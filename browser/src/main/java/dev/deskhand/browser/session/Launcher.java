package dev.deskhand.browser.session;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.cdp.Chromium;
import dev.deskhand.browser.engine.Engine;
import dev.deskhand.browser.engine.Failures;
import dev.deskhand.browser.engine.Launch;
import dev.deskhand.browser.guard.BrowserSettings;
import dev.deskhand.browser.guard.Guard;
import dev.deskhand.browser.playwright.PlaywrightEngine;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.tool.Call;
import java.nio.file.Path;

/** Starts or attaches to the browser that a wish describes. */
final class Launcher {
    private final Children children;
    private final Screens screens;
    private final Profiles profiles = new Profiles();

    Launcher(Children children, Screens screens) {
        this.children = children;
        this.screens = screens;
    }

    /** The wish has everything decided. */
    Browser start(Wish wish, Session session, Call call) {
        Homes homes = call.caller().homes();
        BrowserSettings settings = session.guard().settings();
        var pages = new Pages(session);
        String address = wish.cdpUrl();
        if (address != null) {
            if (call.caller().sandboxOnly() && !address.equals(settings.cdpUrl())) {
                throw Guard.denial("under --sandbox only the configured cdp_url may be attached to");
            }
            return new Browser(
                    wish, false, Chromium.attach(address, homes, pages::popup, call.deadline()), pages, null);
        }
        Launch.Kind kind = requireNonNull(wish.kind());
        var installed = new Installed(settings, homes);
        if (!installed.has(kind)) {
            throw installed.lacking(kind);
        }
        boolean playwright = installed.needsPlaywright(kind);
        if (playwright) {
            PlaywrightEngine.check(session.guard());
        }
        boolean headless = Boolean.TRUE.equals(wish.headless());
        Environment environment = headless ? unseen(call.caller().environment()) : visible(wish, call);
        Profiles.Profile profile = profiles.open(homes, kind, wish.profile());
        try {
            Path executable =
                    kind == Launch.Kind.CHROMIUM ? installed.chromium().orElse(null) : null;
            var launch = new Launch(
                    kind,
                    executable,
                    headless,
                    wish.viewport(),
                    profile.folder(),
                    profile.lasting(),
                    profile.downloads(),
                    environment);
            Engine engine = playwright
                    ? PlaywrightEngine.launch(launch, children, pages::popup, call.deadline())
                    : Chromium.launch(launch, children, pages::popup, call.deadline());
            return new Browser(wish, playwright, engine, pages, profile);
        } catch (RuntimeException e) {
            profile.close();
            throw e;
        }
    }

    /** Chromium aborts when a session bus that it has joined goes away. */
    private static Environment unseen(Environment environment) {
        return environment.without("DISPLAY").without("WAYLAND_DISPLAY").with("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    }

    private Environment visible(Wish wish, Call call) {
        Environment screen = screens.screenFor(call, wish.sessionId());
        boolean none =
                screen.get("DISPLAY").isEmpty() && screen.get("WAYLAND_DISPLAY").isEmpty();
        if (none && System.getProperty("os.name", "").startsWith("Linux")) {
            throw Failures.launch(
                    "a visible browser needs a screen, and DISPLAY is not set",
                    "leave it headless, or start a sandbox with computer_start first");
        }
        return screen.with("ACCESSIBILITY_ENABLED", "1");
    }
}
