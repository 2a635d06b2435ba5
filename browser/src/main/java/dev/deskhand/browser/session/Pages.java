package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Event;
import dev.deskhand.browser.engine.Tab;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A browser's pages by name, and which of them is active. */
public final class Pages {
    public static final String MAIN = "main";
    public static final int LIMIT = 8;

    private final Session session;
    private final SequencedMap<String, Page> open = new LinkedHashMap<>();
    private @Nullable Page active;
    private int popups;
    private boolean silent;

    Pages(Session session) {
        this.session = session;
    }

    public synchronized List<Page> all() {
        return List.copyOf(open.values());
    }

    public synchronized List<String> names() {
        return List.copyOf(open.keySet());
    }

    public synchronized Optional<Page> named(String name) {
        return Optional.ofNullable(open.get(name));
    }

    public synchronized Optional<Page> active() {
        return Optional.ofNullable(active);
    }

    public synchronized void activate(Page page) {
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

    synchronized void checkRoomFor(String name) {
        if (open.containsKey(name)) {
            throw Failure.invalid("a page is already called " + Texts.quote(name), "select it, or choose another name");
        } else if (open.size() >= LIMIT) {
            throw new Failure(
                    Code.PAGE_LIMIT, LIMIT + " pages are open, which is the limit", "close one with browse_close");
        }
    }

    synchronized Page add(String name, Tab tab) {
        return add(name, tab, new Kin(session));
    }

    private Page add(String name, Tab tab, Kin kin) {
        var page = new Page(name, tab, kin, session, this::ended);
        open.put(name, page);
        active = active == null ? page : active;
        session.pagesLost(false);
        return page;
    }

    synchronized void popup(Tab tab, @Nullable Tab opener) {
        Kin kin = open.values().stream()
                .filter(page -> page.tab().equals(opener))
                .findAny()
                .map(Page::kin)
                .orElseGet(() -> new Kin(session));
        if (open.size() >= LIMIT) {
            session.note(() -> "A popup was closed, since " + LIMIT + " pages are the limit.");
            kin.popupArrived(null);
            Thread.startVirtualThread(tab::close);
            return;
        }
        String name;
        do {
            name = "popup" + ++popups;
        } while (open.containsKey(name));
        Page page = add(name, tab, kin);
        session.note(() -> page.closedBecause().isPresent()
                ? ""
                : "Page " + page.name() + " opened at " + session.mask().cut(page.url(), 200)
                        + "; name it as page to use it.");
        kin.popupArrived(page);
    }

    private synchronized void ended(Page page) {
        open.values().remove(page);
        boolean wasActive = page.equals(active);
        if (wasActive) {
            active = open.values().stream()
                    .filter(other -> other.kin().equals(page.kin()))
                    .findFirst()
                    .orElse(open.isEmpty() ? null : open.lastEntry().getValue());
        }
        Page next = active;
        String why = page.closedBecause().orElse("");
        if (!silent && page.closedByUs()) {
            session.pagesLost(false);
        } else if (!silent && page.tab().loading().moves() > 0) {
            session.pagesLost(true);
            session.note(() -> "Page " + page.name()
                    + (why.equals(Event.Closed.IN_ORDER) ? " has closed" : " is gone: " + why) + ".");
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
