package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Cookie;
import dev.deskhand.browser.engine.Engine;
import dev.deskhand.browser.guard.Guard;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One running browser and its pages. */
public final class Browser {
    private static final Duration FAREWELL = Duration.ofSeconds(8);

    private final Wish wish;
    private final boolean playwright;
    private final Engine engine;
    private final Pages pages;
    private final Profiles.@Nullable Profile profile;
    private boolean closed;

    Browser(Wish wish, boolean playwright, Engine engine, Pages pages, Profiles.@Nullable Profile profile) {
        this.wish = wish;
        this.playwright = playwright;
        this.engine = engine;
        this.pages = pages;
        this.profile = profile;
    }

    public Wish wish() {
        return wish;
    }

    public String driver() {
        return playwright ? "playwright" : "cdp";
    }

    public boolean attached() {
        return profile == null;
    }

    public Engine engine() {
        return engine;
    }

    public Pages pages() {
        return pages;
    }

    public Page open(String name, Deadline deadline) {
        pages.checkRoomFor(name);
        return pages.add(name, engine.openTab(deadline));
    }

    /** The tabs of the user's own browser that may be selected, by the names that they would get. */
    public SequencedMap<String, Engine.UserTab> userTabs(Guard guard, Deadline deadline) {
        var named = new LinkedHashMap<String, Engine.UserTab>();
        engine.userTabs(deadline).stream()
                .filter(tab -> guard.refusal(tab.url()).isEmpty())
                .forEach(tab -> named.put("tab-" + tab.id().substring(0, 6).toLowerCase(Locale.ROOT), tab));
        return named;
    }

    /** The page of that name, taking over the user's tab if it is one. */
    public Optional<Page> find(String name, Guard guard, Deadline deadline) {
        return pages.named(name)
                .or(() -> Optional.ofNullable(userTabs(guard, deadline).get(name))
                        .map(tab -> {
                            pages.checkRoomFor(name);
                            return pages.add(name, engine.adopt(tab.id(), deadline));
                        }));
    }

    void restoreLogins(Deadline deadline) {
        List<Cookie> kept = profile == null ? List.of() : profile.takeKept();
        if (!kept.isEmpty()) {
            engine.setCookies(kept, deadline);
        }
    }

    /** Whether it still answers. */
    boolean answers(Deadline deadline) {
        try {
            var _ = engine.cookies(deadline.within(Duration.ofSeconds(5)));
            return true;
        } catch (Failure _) {
            deadline.check("checking that the browser answers");
            return false;
        }
    }

    synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        pages.silence();
        try {
            if (profile != null && profile.lasting() && engine.running()) {
                profile.keep(engine.cookies(Deadline.after(FAREWELL)));
            }
        } catch (Failure failure) {
            LoggerFactory.getLogger(Browser.class).warn("Session cookies were not kept: {}", failure.reason());
        } finally {
            try (profile) {
                engine.close();
            }
        }
    }
}
