package dev.deskhand.browser.session;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.bidi.Firefox;
import dev.deskhand.browser.cdp.Chromium;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.playwright.PlaywrightEngine;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.BrowserProxy;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.tool.Call;

/** Starts or attaches to the browser that the options describe. */
record BrowserLauncher(ChildProcesses children, BrowserDisplays displays) {

    /** The options have everything decided. */
    RunningBrowser start(LaunchOptions options, BrowserSession session, Call call) {
        UserFolders folders = call.caller().folders();
        BrowserSettings settings = session.policy().settings();
        var pages = new OpenPages(session);
        BrowserProxy proxy = session.policy().proxy().orElse(null);
        String address = options.cdpUrl();
        if (address != null) {
            if (call.caller().sandboxOnly() && !address.equals(settings.cdpUrl())) {
                throw BrowserPolicy.denial("under --sandbox only the configured cdp_url may be attached to");
            }
            BrowserEngine engine = Chromium.attach(address, folders, pages::popup, call.deadline());
            if (proxy != null) {
                session.note(
                        () -> "An attached browser keeps its own way to the network, so browser.proxy is not used.");
            }
            return new RunningBrowser(options, "cdp", engine, pages, null);
        }
        BrowserLaunch.Kind kind = requireNonNull(options.kind());
        var installed = new InstalledBrowsers(settings, folders);
        if (!installed.has(kind)) {
            throw installed.lacking(kind);
        }
        boolean playwright = installed.needsPlaywright(kind);
        if (playwright) {
            PlaywrightEngine.check(session.policy());
        }
        boolean headless = Boolean.TRUE.equals(options.headless());
        Environment environment = headless ? withoutScreen(call.caller().environment()) : visible(options, call);
        var profile = BrowserProfile.open(folders, kind, options.profile());
        try {
            var launch = new BrowserLaunch(
                    kind,
                    installed.program(kind).orElse(null),
                    headless,
                    options.viewport(),
                    profile.folder(),
                    profile.persistent(),
                    profile.downloads(),
                    proxy,
                    environment);
            if (playwright) {
                BrowserEngine engine = PlaywrightEngine.launch(launch, children, pages::popup, call.deadline());
                return new RunningBrowser(options, "playwright", engine, pages, profile);
            } else if (kind == BrowserLaunch.Kind.FIREFOX) {
                BrowserEngine engine =
                        Firefox.launch(launch, session.policy(), children, pages::popup, call.deadline());
                return new RunningBrowser(options, "bidi", engine, pages, profile);
            }
            BrowserEngine engine = Chromium.launch(launch, children, pages::popup, call.deadline());
            return new RunningBrowser(options, "cdp", engine, pages, profile);
        } catch (RuntimeException e) {
            profile.close();
            throw e;
        }
    }

    /** Chromium aborts when a session bus that it has joined goes away. */
    private static Environment withoutScreen(Environment environment) {
        return environment.without("DISPLAY").without("WAYLAND_DISPLAY").with("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    }

    private Environment visible(LaunchOptions options, Call call) {
        Environment screen = displays.screenFor(call, options.sessionId());
        boolean none =
                screen.get("DISPLAY").isEmpty() && screen.get("WAYLAND_DISPLAY").isEmpty();
        if (none && System.getProperty("os.name", "").startsWith("Linux")) {
            throw BrowserFailures.launch(
                    "a visible browser needs a screen, and DISPLAY is not set",
                    "leave it headless, or start a sandbox with computer_start first");
        }
        return screen.with("ACCESSIBILITY_ENABLED", "1");
    }
}
