package dev.deskhand.browser.engine;

import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One running browser. Every method may be called from any thread. */
public interface BrowserEngine extends AutoCloseable {
    /** Hears of tabs that a page or a person opened, before any of their events. It must not block. */
    interface Popups {
        void opened(BrowserTab tab, @Nullable BrowserTab opener);
    }

    /** A tab of an attached browser that is not being driven. */
    record UserTab(String id, String url, String title) {}

    BrowserTab openTab(Deadline deadline);

    /** Puts every later request before the gate. To be called again after its policy, routes or logins have changed. */
    void enforce(RequestGate gate, Deadline deadline);

    List<BrowserCookie> cookies(Deadline deadline);

    void setCookies(List<BrowserCookie> cookies, Deadline deadline);

    void clearCookies(Deadline deadline);

    /** False once the browser is known to have ended. */
    boolean running();

    default List<UserTab> userTabs(Deadline deadline) {
        return List.of();
    }

    /** Starts to drive one of {@link #userTabs}. */
    default BrowserTab adopt(String id, Deadline deadline) {
        throw BrowserFailures.closed("that tab has closed");
    }

    /** Ends a browser that we started. One that we attached to loses only the tabs that we opened. */
    @Override
    void close();
}
