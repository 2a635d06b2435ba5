package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.STATUS;
import static dev.deskhand.core.tool.Tool.Effect.READS;

import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.playwright.PlaywrightFiles;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.InstalledBrowsers;
import dev.deskhand.browser.session.LaunchOptions;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** {@code browse_status}. */
record BrowserStatusTool(PageCalls calls) {
    record None() {}

    List<Tool<?>> tools() {
        return List.of(STATUS.tool(
                "browse_status",
                READS,
                "Which browsers are installed, and which pages and dialogs are open. Starts nothing.",
                None.class,
                (_, call) -> status(call)));
    }

    private Result status(Call call) {
        BrowserSession session = calls.session(call);
        UserFolders folders = call.caller().folders();
        BrowserSettings settings = session.policy().settings();
        var installed = new InstalledBrowsers(settings, folders);
        var lines = new StringJoiner("\n");
        var guidance = new StringJoiner("\n");
        for (BrowserLaunch.Kind kind : BrowserLaunch.Kind.values()) {
            if (installed.has(kind)) {
                Optional<Path> program = installed.program(kind);
                lines.add(kind + ": " + program.map(Path::toString).orElse("Playwright's build"));
            } else {
                Failure lack = installed.lacking(kind);
                guidance.add(kind + ": " + lack.reason() + "; " + lack.nextStep() + ".");
            }
        }
        lines.merge(guidance);
        Optional<RunningBrowser> browser = session.current();
        lines.add(browser.map(BrowserStatusTool::describe).orElse("No browser is running."));
        PageReplies.pages(session).forEach(page -> lines.add(PageReplies.line(page)));
        session.gate().routes().entries().forEach(entry -> lines.add("Route: " + RouteTool.line(entry)));
        Failure.tolerating(session.policy()::proxy)
                .flatMap(proxy -> proxy)
                .ifPresent(proxy -> lines.add("Proxy: " + proxy.server()));
        List<String> allowed = settings.allowedOrigins();
        if (allowed != null) {
            lines.add("Allowed origins: " + (allowed.isEmpty() ? "none" : Texts.cut(String.join(", ", allowed), 500)));
        }
        if (!settings.deniedOrigins().isEmpty()) {
            lines.add("Denied origins: " + Texts.cut(String.join(", ", settings.deniedOrigins()), 500));
        }
        if (!settings.insecureOrigins().isEmpty()) {
            lines.add("Certificates are not checked for " + String.join(", ", settings.insecureOrigins()) + ".");
        }
        settings.secrets()
                .forEach((name, secret) ->
                        lines.add("Secret " + name + " is for " + String.join(", ", secret.origins()) + "."));
        return PageReplies.withPages(Result.of(lines.toString()), session)
                .with("available", installed.any())
                .with("version", PlaywrightFiles.version())
                .with("resolved_path", installed.chromium().map(Path::toString).orElse(null))
                .with("browsers_path", PlaywrightFiles.browsersFolder(folders).toString())
                .with("chromium_installed", installed.has(BrowserLaunch.Kind.CHROMIUM))
                .with("guidance", guidance.toString())
                .with(
                        "engine",
                        browser.map(running -> String.valueOf(running.options().kind()))
                                .orElse(null))
                .with("attached", browser.filter(RunningBrowser::attached).isPresent())
                .with("session_count", browser.isPresent() ? 1 : 0)
                .with("dialog", null)
                .with("dialog_error", null);
    }

    private static String describe(RunningBrowser browser) {
        LaunchOptions options = browser.options();
        if (browser.attached()) {
            return "Attached to a running browser.";
        }
        return "Running " + options.kind() + (Boolean.TRUE.equals(options.headless()) ? ", headless, " : ", visible, ")
                + (options.profile() == null ? "with a fresh profile." : "with the profile " + options.profile() + ".");
    }
}
