package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A browser's pages by name, and which of them is active. */
public final class OpenPages {
    public static final String MAIN = "main";
    public static final int LIMIT = 8;

    private final BrowserSession session;
    private final SequencedMap<String, OpenPage> open = new LinkedHashMap<>();
    private @Nullable OpenPage active;
    private int popups;
    private boolean silent;

    OpenPages(BrowserSession session) {
        this.session = session;
    }

    public synchronized List<OpenPage> all() {
        return List.copyOf(open.values());
    }

    public synchronized List<String> names() {
        return List.copyOf(open.keySet());
    }

    public synchronized Optional<OpenPage> named(String name) {
        return Optional.ofNullable(open.get(name));
    }

    public synchronized Optional<OpenPage> active() {
        return Optional.ofNullable(active);
    }

    public synchronized void activate(OpenPage page) {
        if (open.containsValue(page)) {
            active = page;
        }
    }

    public static Failure noSuchPage(String name, List<String> names) {
        return new Failure(
                Code.NO_SUCH_PAGE,
                "there is no page " + Texts.quote(name),
                (names.isEmpty() ? "" : "use one of " + String.join(", ", names) + ", or ")
                        + "open it with browse_open");
    }

    public synchronized void checkUnused(String name) {
        if (open.containsKey(name)) {
            throw Failure.invalid("a page is already called " + Texts.quote(name), "select it, or choose another name");
        }
    }

    synchronized void checkRoomFor(String name) {
        checkUnused(name);
        if (open.size() >= LIMIT) {
            throw new Failure(
                    Code.PAGE_LIMIT, LIMIT + " pages are open, which is the limit", "close one with browse_close");
        }
    }

    synchronized OpenPage add(String name, BrowserTab tab) {
        return add(name, tab, new PageGroup(session));
    }

    private OpenPage add(String name, BrowserTab tab, PageGroup group) {
        var page = new OpenPage(name, tab, group, session, this::ended);
        open.put(name, page);
        active = active == null ? page : active;
        session.pagesLost(false);
        return page;
    }

    synchronized void popup(BrowserTab tab, @Nullable BrowserTab opener) {
        PageGroup group = open.values().stream()
                .filter(page -> page.tab().equals(opener))
                .findAny()
                .map(OpenPage::group)
                .orElseGet(() -> new PageGroup(session));
        if (open.size() >= LIMIT) {
            session.note(() -> "A popup was closed, since " + LIMIT + " pages are the limit.");
            group.popupArrived(null);
            Thread.startVirtualThread(tab::close);
            return;
        }
        String name;
        do {
            name = "popup" + ++popups;
        } while (open.containsKey(name));
        OpenPage page = add(name, tab, group);
        session.note(() -> page.closedBecause().isPresent()
                ? ""
                : "Page " + page.name() + " opened at " + session.mask().cut(page.url(), 200)
                        + "; name it as page to use it.");
        group.popupArrived(page);
    }

    private synchronized void ended(OpenPage page) {
        open.values().remove(page);
        boolean wasActive = page.equals(active);
        if (wasActive) {
            active = open.values().stream()
                    .filter(other -> other.group().equals(page.group()))
                    .findFirst()
                    .orElse(open.isEmpty() ? null : open.lastEntry().getValue());
        }
        OpenPage next = active;
        String why = page.closedBecause().orElse("");
        if (!silent && page.closedByUs()) {
            session.pagesLost(false);
        } else if (!silent && page.tab().navigation().moves() > 0) {
            session.pagesLost(true);
            session.note(() -> "Page " + page.name()
                    + (why.equals(TabEvent.Closed.IN_ORDER) ? " has closed" : " is gone: " + why) + ".");
        }
        if (!silent && wasActive && next != null) {
            session.note(() -> next.closedBecause().isPresent() ? "" : "The active page is now " + next.name() + ".");
        }
    }

    /** The whole browser is going, which is told once. */
    synchronized void silence() {
        silent = true;
    }
}
