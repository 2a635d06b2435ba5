package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.BrowserSessions;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The browser's tools, and what every one of their replies gets. */
public final class BrowseTools {
    private final PageCalls calls;

    public BrowseTools(Supplier<BrowserSessions> sessions) {
        calls = new PageCalls(sessions);
    }

    public List<Tool<?>> all() {
        return Stream.of(
                        new BrowserStatusTool(calls).tools(),
                        new PageNavigationTools(calls).tools(),
                        new TabTools(calls).tools(),
                        new PageReadingTools(calls).tools(),
                        new PageScriptTools(calls).tools(),
                        new PagePointerTools(calls).tools(),
                        new FormTools(calls).tools(),
                        new FillTool(calls).tools(),
                        new PageLogTools(calls).tools(),
                        new RouteTool(calls).tools(),
                        new EmulateTool(calls).tools(),
                        new CookieTool(calls).tools())
                .flatMap(List::stream)
                .toList();
    }

    public StepRecorder stepRecorder() {
        return new PageStepRecorder(calls);
    }

    /** Adds the news since the last reply and the common metadata, and masks secrets in all of it. */
    public Result around(Call call, Interceptor.Chain chain) {
        BrowserSession session = calls.session(call);
        Result result = session.serve(call, () -> chain.proceed(call));
        for (String note : session.takeNotes()) {
            result = result.plusLine(note);
        }
        for (OpenPage page : result.ok() ? session.pages() : List.<OpenPage>of()) {
            TabEvent.DialogOpened dialog = page.dialog().orElse(null);
            if (dialog != null) {
                String stop = "Page " + page.name() + " is stopped by " + page.describe(dialog)
                        + "; answer it with browse_dialog.";
                // A step of this call may have said so already.
                result = result.text().contains(stop) ? result : result.plusLine(stop);
                result = result.metadata().get("dialog") == null
                        ? result.with("dialog", PageReplies.dialog(dialog, true))
                        : result;
            }
        }
        return session.mask().apply(withCommonFacts(result, call, session));
    }

    private static Result withCommonFacts(Result result, Call call, BrowserSession session) {
        String name = result.metadata().get("page") instanceof String used
                ? used
                : Texts.cut(call.arguments().path("page").asString(""), 40);
        Optional<OpenPage> page = session.current()
                .map(RunningBrowser::pages)
                .flatMap(pages -> name.isEmpty() ? pages.active() : pages.named(name));
        String configured = session.policy().settings().driver().name().toLowerCase(Locale.ROOT);
        String driver = session.current().map(RunningBrowser::driver).orElse(configured);
        return result.with("driver", driver)
                .with("action", call.tool().name())
                .with("session", call.caller().id())
                .with("page", page.map(OpenPage::name).orElse(name))
                .with("url", session.mask().cut(page.map(OpenPage::url).orElse(""), 4000))
                .with("title", page.map(OpenPage::title).orElse(""));
    }
}
