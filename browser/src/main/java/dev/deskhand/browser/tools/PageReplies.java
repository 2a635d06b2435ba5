package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.List;
import java.util.Optional;

/** The records that several tools put in their metadata, and their lines of text. */
final class PageReplies {
    record Dialog(String type, String message, String defaultValue, boolean open) {}

    record PageFacts(String name, String url, String title, boolean active, int refCount) {}

    private PageReplies() {}

    static Dialog dialog(TabEvent.DialogOpened dialog, boolean open) {
        return new Dialog(dialog.type(), dialog.message(), dialog.defaultValue(), open);
    }

    static List<PageFacts> pages(BrowserSession session) {
        Optional<OpenPage> active = session.activePage();
        return session.pages().stream()
                .map(page -> new PageFacts(
                        page.name(),
                        session.mask().cut(page.url(), 200),
                        page.title(),
                        active.equals(Optional.of(page)),
                        page.refs().removeIf(PageElement::gone)))
                .toList();
    }

    static Result withPages(Result result, BrowserSession session) {
        List<PageFacts> pages = pages(session);
        return result.with("tabs", pages.stream().map(PageFacts::name).toList())
                .with("pages", pages)
                .with("page_count", pages.size())
                .with("active", session.activePage().map(OpenPage::name).orElse(null));
    }

    static String line(PageFacts page) {
        return page.name + (page.active ? " (active): " : ": ") + Texts.quote(page.title) + " " + page.url;
    }

    static String heading(PageAccess access) {
        access.readTitle();
        OpenPage page = access.page();
        String title = page.title().isEmpty() ? "" : Texts.quote(page.title()) + " ";
        return "Page " + page.name() + ": " + title + access.mask().cut(page.url(), 200);
    }
}
