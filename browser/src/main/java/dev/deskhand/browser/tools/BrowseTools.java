package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.Event;
import dev.deskhand.browser.page.Camera;
import dev.deskhand.browser.session.Browser;
import dev.deskhand.browser.session.Page;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Sessions;
import dev.deskhand.core.flow.Scribe;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Lazy;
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
    private final Visits visits;

    public BrowseTools(Supplier<Sessions> sessions, Lazy<Camera> camera) {
        visits = new Visits(sessions, camera);
    }

    public List<Tool<?>> all() {
        return Stream.of(
                        new StatusTool(visits).tools(),
                        new NavigationTools(visits).tools(),
                        new TabTools(visits).tools(),
                        new ReadingTools(visits).tools(),
                        new ScriptTools(visits).tools(),
                        new PointerTools(visits).tools(),
                        new FormTools(visits).tools(),
                        new FillTool(visits).tools(),
                        new LogTools(visits).tools(),
                        new CookieTool(visits).tools())
                .flatMap(List::stream)
                .toList();
    }

    public Scribe scribe() {
        return new PageScribe(visits);
    }

    /** Adds the news since the last reply and the common metadata, and masks secrets in all of it. */
    public Result around(Call call, Interceptor.Chain chain) {
        Session session = visits.session(call);
        Result result = session.serve(call, () -> chain.proceed(call));
        for (String note : session.takeNotes()) {
            result = result.plusLine(note);
        }
        List<Page> pages =
                session.current().map(browser -> browser.pages().all()).orElse(List.of());
        for (Page page : result.ok() ? pages : List.<Page>of()) {
            Event.DialogOpened dialog = page.dialog().orElse(null);
            if (dialog != null) {
                String stop = "Page " + page.name() + " is stopped by " + page.describe(dialog)
                        + "; answer it with browse_dialog.";
                // A step of this call may have said so already.
                result = result.text().contains(stop) ? result : result.plusLine(stop);
                result = result.metadata().get("dialog") == null
                        ? result.with("dialog", Records.dialog(dialog, true))
                        : result;
            }
        }
        return session.mask().apply(withCommonFacts(result, call, session));
    }

    private static Result withCommonFacts(Result result, Call call, Session session) {
        String name = result.metadata().get("page") instanceof String used
                ? used
                : Texts.cut(call.arguments().path("page").asString(""), 40);
        Optional<Page> page = session.current()
                .map(Browser::pages)
                .flatMap(pages -> name.isEmpty() ? pages.active() : pages.named(name));
        String configured = session.guard().settings().driver().name().toLowerCase(Locale.ROOT);
        return result.with("driver", session.current().map(Browser::driver).orElse(configured))
                .with("action", call.tool().name())
                .with("session", call.caller().id())
                .with("page", page.map(Page::name).orElse(name))
                .with(
                        "url",
                        page.map(found -> session.mask().cut(found.url(), 4000)).orElse(""))
                .with("title", page.map(Page::title).orElse(""));
    }
}
