package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.Launch;
import dev.deskhand.browser.playwright.DriverFiles;
import dev.deskhand.browser.session.Browser;
import dev.deskhand.browser.session.Installed;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Wish;
import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** {@code browse_status}. */
record StatusTool(Visits visits) {
    record None() {}

    List<Tool<?>> tools() {
        return List.of(Tool.of(
                "browse_status",
                Tool.Effect.READS,
                "Which browsers are installed, and which pages and dialogs are open. Starts nothing.",
                None.class,
                (_, call) -> status(call)));
    }

    private Result status(Call call) {
        Session session = visits.session(call);
        Homes homes = call.caller().homes();
        var installed = new Installed(session.guard().settings(), homes);
        var lines = new StringJoiner("\n");
        var guidance = new StringJoiner("\n");
        for (Launch.Kind kind : Launch.Kind.values()) {
            if (installed.has(kind)) {
                Optional<Path> program = kind == Launch.Kind.CHROMIUM ? installed.chromium() : Optional.empty();
                lines.add(kind + ": " + program.map(Path::toString).orElse("Playwright's build"));
            } else {
                Failure lack = installed.lacking(kind);
                guidance.add(kind + ": " + lack.reason() + "; " + lack.nextStep() + ".");
            }
        }
        lines.merge(guidance);
        Optional<Browser> browser = session.current();
        lines.add(browser.map(StatusTool::describe).orElse("No browser is running."));
        Records.pages(session).forEach(page -> lines.add(Records.line(page)));
        session.guard()
                .settings()
                .secrets()
                .forEach((name, secret) ->
                        lines.add("Secret " + name + " is for " + String.join(", ", secret.origins()) + "."));
        return Records.withPages(Result.of(lines.toString()), session)
                .with("available", installed.any())
                .with("version", DriverFiles.version())
                .with("resolved_path", installed.chromium().map(Path::toString).orElse(null))
                .with("browsers_path", DriverFiles.browsersFolder(homes).toString())
                .with("chromium_installed", installed.has(Launch.Kind.CHROMIUM))
                .with("guidance", guidance.toString())
                .with(
                        "engine",
                        browser.map(running -> String.valueOf(running.wish().kind()))
                                .orElse(null))
                .with("attached", browser.filter(Browser::attached).isPresent())
                .with("session_count", browser.isPresent() ? 1 : 0)
                .with("dialog", null)
                .with("dialog_error", null);
    }

    private static String describe(Browser browser) {
        Wish wish = browser.wish();
        if (browser.attached()) {
            return "Attached to a running browser.";
        }
        return "Running " + wish.kind() + (Boolean.TRUE.equals(wish.headless()) ? ", headless, " : ", visible, ")
                + (wish.profile() == null ? "with a fresh profile." : "with the profile " + wish.profile() + ".");
    }
}
