package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.CLOSE;
import static dev.deskhand.browser.tools.PageTraits.OPEN;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;
import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.OpenPages;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The tools that list, choose and close pages. None of them is held up by a dialog. */
record TabTools(PageCalls calls) {
    enum Action {
        LIST,
        NEW,
        SELECT,
        CLOSE
    }

    record Tabs(
            @Arg Action action,

            @Arg(value = "Required for new and select", max = 40) @Nullable
            String page,

            @Arg(value = "For new", max = 4000) @Nullable String url) {
        Tabs {
            if (page == null && (action == Action.NEW || action == Action.SELECT)) {
                throw Failure.invalid("page is required for new and select", "add it");
            } else if (page != null && action == Action.LIST) {
                throw Failure.invalid("list takes no page", "leave it out");
            } else if (url != null && action != Action.NEW) {
                throw Failure.invalid("url goes only with new", "leave it out, or use browse_open");
            }
        }
    }

    record Close(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "false") boolean all) {}

    List<Tool<?>> tools() {
        return List.of(
                OPEN.tool("browse_tabs", CHANGES, "List, open, select or close named pages.", Tabs.class, this::tabs),
                CLOSE.tool(
                        "browse_close",
                        CHANGES,
                        "Close one page, or without page the browser.",
                        Close.class,
                        this::close));
    }

    private Result tabs(Tabs asked, Call call) {
        BrowserSession session = calls.session(call);
        Result result = switch (asked.action) {
            case LIST -> list(session, call);
            case NEW -> create(requireNonNull(asked.page), asked.url, call);
            case SELECT -> {
                OpenPage page = existing(asked.page, call);
                session.current().ifPresent(browser -> browser.pages().activate(page));
                page.tab().show(call.deadline());
                yield Result.of(
                        "Page " + page.name() + " is active: " + session.mask().cut(page.url(), 200));
            }
            case CLOSE -> closePage(asked.page, call);
        };
        return PageReplies.withPages(result, session)
                .with("action_name", asked.action.name().toLowerCase(Locale.ROOT))
                .with("count", session.pages().size());
    }

    private Result list(BrowserSession session, Call call) {
        var lines = new StringJoiner("\n").setEmptyValue("No page is open.");
        Optional<RunningBrowser> browser = session.living(call.deadline());
        for (OpenPage page : session.pages()) {
            if (page.dialog().isEmpty()) {
                new PageAccess(session, page, call.deadline()).readTitle();
            }
        }
        PageReplies.pages(session).forEach(page -> lines.add(PageReplies.line(page)));
        browser.ifPresent(running -> running.userTabs(session.policy(), call.deadline())
                .forEach((name, tab) ->
                        lines.add(name + " (the user's): " + session.mask().quote(tab.title(), 120) + " "
                                + session.mask().cut(tab.url(), 200))));
        return Result.of(lines.toString());
    }

    private Result create(String name, @Nullable String url, Call call) {
        calls.session(call)
                .living(call.deadline())
                .ifPresent(browser -> browser.pages().checkUnused(name));
        var open = new PageNavigationTools.Open(
                url,
                name,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                LoadState.DOMCONTENTLOADED,
                ObserveMode.NONE,
                30_000);
        return new PageNavigationTools(calls).open(open, call);
    }

    private Result close(Close asked, Call call) {
        BrowserSession session = calls.session(call);
        Result result;
        if (asked.page != null && !asked.all) {
            result = closePage(asked.page, call).with("closed", "page").with("pages_closed", 1);
        } else {
            int count = session.pages().size();
            String text = session.current()
                    .map(browser -> browser.attached() ? "Detached; the browser keeps running." : "Closed the browser.")
                    .orElse("No browser was running.");
            session.closeBrowser();
            result = Result.of(text)
                    .with("closed", "session")
                    .with("closed_page", null)
                    .with("pages_closed", count);
        }
        return PageReplies.withPages(result, session)
                .with("remaining", session.pages().size());
    }

    private Result closePage(@Nullable String name, Call call) {
        OpenPage page = existing(name, call);
        if (!page.close()) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the browser was asked to close page " + page.name() + " and has not confirmed it",
                    "go on without that page; browse_close with no page ends the browser");
        }
        boolean stays = calls.session(call).current().stream()
                .anyMatch(browser -> browser.userTabs(calls.session(call).policy(), call.deadline())
                        .containsKey(page.name()));
        String text = stays
                ? "Let go of " + page.name() + ", which is the user's and stays open."
                : "Closed page " + page.name() + ".";
        return Result.of(text).with("closed_page", page.name());
    }

    private OpenPage existing(@Nullable String name, Call call) {
        BrowserSession session = calls.session(call);
        Optional<RunningBrowser> running = session.living(call.deadline());
        if (name == null) {
            running.ifPresent(browser -> browser.pages().checkActiveIsThere());
        }
        return running.flatMap(browser -> browser.find(name, session.policy(), call.deadline()))
                .orElseThrow(() -> OpenPages.noSuchPage(
                        Objects.requireNonNullElse(name, OpenPages.MAIN),
                        running.map(browser -> browser.pages().names()).orElse(List.of())));
    }
}
