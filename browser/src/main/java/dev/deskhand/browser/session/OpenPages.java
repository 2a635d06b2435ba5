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

/**
 * A browser's pages by name, and which of them is active. When the active page goes unasked, none is until the caller
 * chooses: calls that were written for that page may still be on their way, here or in the host.
 */
public final class OpenPages {
    public static final String MAIN = "main";
    public static final int LIMIT = 8;

    private final BrowserSession session;
    private final SequencedMap<String, OpenPage> open = new LinkedHashMap<>();
    private @Nullable OpenPage active;
    private @Nullable OpenPage lostActive;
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
        boolean there = open.containsValue(page);
        active = there ? page : null;
        lostActive = there ? null : page;
    }

    /** Fails if the page that a call with no name means has gone. */
    public synchronized void checkActiveIsThere() {
        if (lostActive != null) {
            throw new Failure(
                            Code.BROWSER_CLOSED,
                            "the active page " + lostActive.name() + " " + fateOf(lostActive),
                            "reopen it with browse_open" + (open.isEmpty() ? "" : ", or " + choosingAnother()))
                    .withSent(Failure.Sent.NOTHING);
        }
    }

    /** The name for a page that is opened with none while no page is active. */
    public synchronized String nameForNext() {
        return lostActive == null ? MAIN : lostActive.name();
    }

    private String choosingAnother() {
        return "name another as page (" + String.join(", ", open.keySet()) + ") or select it with browse_tabs";
    }

    private static String fateOf(OpenPage page) {
        String why = page.closedBecause().orElse(TabEvent.Closed.IN_ORDER);
        return why.equals(TabEvent.Closed.IN_ORDER) ? "has closed" : "is gone: " + why;
    }

    public static Failure noSuchPage(String name, List<String> names) {
        if (name.startsWith("tab-")) {
            return new Failure(
                    Code.NO_SUCH_PAGE,
                    "there is no page " + Texts.quote(name),
                    "list the tabs again with browse_tabs, since one that the browser has discarded gets a new name");
        }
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
        active = active == null && lostActive == null ? page : active;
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
        if (wasActive && page.closedByUs()) {
            active = open.values().stream()
                    .filter(other -> other.group().equals(page.group()))
                    .findFirst()
                    .orElse(open.isEmpty() ? null : open.lastEntry().getValue());
        } else if (wasActive) {
            active = null;
            lostActive = page;
        }
        if (silent) {
            return;
        }
        if (page.closedByUs()) {
            session.pagesLost(false);
        } else if (page.tab().navigation().moves() > 0) {
            session.pagesLost(true);
            session.note(() -> "Page " + page.name() + " " + fateOf(page) + ".");
        }
        if (wasActive) {
            session.note(this::whichIsActive);
        }
    }

    private synchronized String whichIsActive() {
        if (active != null) {
            return "The active page is now " + active.name() + ".";
        }
        return open.isEmpty() ? "" : "No page is active; " + choosingAnother() + ".";
    }

    /** The whole browser is going, which is told once. */
    synchronized void silence() {
        silent = true;
    }
}
