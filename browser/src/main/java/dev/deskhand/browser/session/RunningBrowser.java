package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.policy.BrowserPolicy;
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

/**
 * One running browser and its pages.
 *
 * @param profile null for a browser that we attached to
 */
public record RunningBrowser(
        LaunchOptions options,
        String driver,
        BrowserEngine engine,
        OpenPages pages,
        @Nullable BrowserProfile profile) {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(8);

    public boolean attached() {
        return profile == null;
    }

    public OpenPage open(String name, Deadline deadline) {
        pages.checkRoomFor(name);
        return pages.add(name, engine.openTab(deadline));
    }

    /** The tabs of the user's own browser that may be selected, by the names that they would get. */
    public SequencedMap<String, BrowserEngine.UserTab> userTabs(BrowserPolicy policy, Deadline deadline) {
        var named = new LinkedHashMap<String, BrowserEngine.UserTab>();
        engine.userTabs(deadline).stream()
                .filter(tab -> policy.refusal(tab.url()).isEmpty())
                .forEach(tab -> named.put("tab-" + tab.id().substring(0, 6).toLowerCase(Locale.ROOT), tab));
        return named;
    }

    /** The page of that name, taking over the user's tab if it is one. With no name, the active page. */
    public Optional<OpenPage> find(@Nullable String name, BrowserPolicy policy, Deadline deadline) {
        if (name == null) {
            return pages.active();
        }
        return pages.named(name)
                .or(() -> Optional.ofNullable(userTabs(policy, deadline).get(name))
                        .map(tab -> {
                            pages.checkRoomFor(name);
                            return pages.add(name, engine.adopt(tab.id(), deadline));
                        }));
    }

    void restoreLogins(Deadline deadline) {
        List<BrowserCookie> kept = profile == null ? List.of() : profile.takeKept();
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

    /** To be called once. */
    void close() {
        pages.silence();
        try {
            if (profile != null && profile.persistent() && engine.running()) {
                profile.keep(engine.cookies(Deadline.after(CLOSE_LIMIT)));
            }
        } catch (Failure failure) {
            LoggerFactory.getLogger(RunningBrowser.class).warn("Session cookies were not kept: {}", failure.reason());
        } finally {
            try (profile) {
                engine.close();
            }
        }
    }
}
