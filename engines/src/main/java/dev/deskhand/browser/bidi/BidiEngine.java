package dev.deskhand.browser.bidi;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.JsonNode;

/** A Firefox that we started: its tabs and cookies, and which tab each event belongs to. */
final class BidiEngine implements BrowserEngine {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(8);

    private final BidiConnection connection;
    private final BrowserLaunch launch;
    private final BrowserSettings settingsAtStart;
    private final ChildProcess process;
    private final Popups popups;
    private final BidiRequestInterceptor interceptor;

    /** Each tab under its own id and under those of its frames. */
    private final Map<String, BidiTab> tabs = new ConcurrentHashMap<>();

    /** Tabs that no page opened. Those that a person takes somewhere become pages. */
    private final Set<String> strangers = ConcurrentHashMap.newKeySet();

    private final AtomicReference<String> front = new AtomicReference<>("");
    private volatile String collector = "";

    BidiEngine(
            BidiConnection connection,
            BrowserLaunch launch,
            BrowserPolicy policy,
            ChildProcess process,
            Popups popups) {
        settingsAtStart = policy.settings();
        this.connection = connection;
        this.launch = launch;
        this.process = process;
        this.popups = popups;
        interceptor = new BidiRequestInterceptor(connection);
    }

    /** The tab that Firefox starts with is never a page, since Firefox would end along with its last tab. */
    BidiEngine start(Deadline deadline) {
        connection.listen(this::onEvent);
        var _ = connection.ended().thenRun(() -> tabs.values().forEach(tab -> tab.ended("the browser has ended")));
        connection.call(BidiCommand.newSession(), deadline);
        String spare = connection
                .call(BidiCommand.of("browsingContext.getTree"), deadline)
                .at("/contexts/0/context")
                .asString("");
        interceptor.start(spare, deadline);
        connection.call(BidiCommand.subscribe(), deadline);
        strangers.remove(spare);
        connection.call(BidiCommand.saveDownloadsIn(launch.downloads()), deadline);
        connection.call(BidiCommand.refuseClipboardReads(), deadline);
        collector = connection
                .call(BidiCommand.collectBodies(), deadline)
                .path("collector")
                .asString();
        Size viewport = launch.viewport();
        if (viewport != null) {
            connection.call(BidiCommand.setViewportOfAll(viewport), deadline);
        }
        return this;
    }

    @Override
    public BrowserTab openTab(Deadline deadline) {
        return admit(connection
                .call(BidiCommand.create(launch.headless()), deadline)
                .path("context")
                .asString());
    }

    private BidiTab admit(String id) {
        strangers.remove(id);
        var tab = new BidiTab(connection, id, launch, collector, front);
        tabs.put(id, tab);
        front.set(id);
        return tab;
    }

    private void onEvent(String method, JsonNode event) {
        String context =
                event.path("context").asString(event.at("/source/context").asString(""));
        if (method.equals("browsingContext.contextCreated")) {
            created(context, event);
        } else if (method.equals("browsingContext.navigationStarted")
                && event.path("url").asString("").startsWith("http")
                && strangers.contains(context)) {
            popups.opened(admit(context), null);
        }
        BidiTab tab = tabs.get(context);
        if (tab != null) {
            tab.onEvent(context, method, event);
        }
        if (event.path("isBlocked").asBoolean(false)) {
            interceptor.onHeld(method, event, tab);
        } else if (method.equals("browsingContext.contextDestroyed")) {
            destroyed(event);
        }
    }

    private void created(String context, JsonNode event) {
        BidiTab around = tabs.get(event.path("parent").asString(""));
        BidiTab opener = tabs.get(event.path("originalOpener").asString(""));
        if (around != null) {
            tabs.put(context, around);
        } else if (opener != null) {
            popups.opened(admit(context), opener);
        } else if (!event.hasNonNull("parent") && !tabs.containsKey(context)) {
            strangers.add(context);
        }
    }

    private void destroyed(JsonNode info) {
        String context = info.path("context").asString("");
        strangers.remove(context);
        BidiTab tab = tabs.remove(context);
        if (tab != null && !info.hasNonNull("parent")) {
            tabs.values().removeIf(tab::equals);
        }
        info.path("children").forEach(this::destroyed);
    }

    @Override
    public void enforce(RequestGate gate, Deadline deadline) {
        interceptor.enforce(gate, deadline);
        BrowserSettings now = gate.policy().settings();
        if (!now.deniedOrigins().equals(settingsAtStart.deniedOrigins())
                || !Objects.equals(now.allowedOrigins(), settingsAtStart.allowedOrigins())) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the origin rules have changed, and Firefox takes them only when it starts",
                    "end it with browse_close, then open it again");
        }
    }

    @Override
    public List<BrowserCookie> cookies(Deadline deadline) {
        return connection
                .call(BidiCommand.of("storage.getCookies"), deadline)
                .path("cookies")
                .valueStream()
                .map(BidiEngine::cookieOf)
                .toList();
    }

    private static BrowserCookie cookieOf(JsonNode cookie) {
        String sameSite = switch (cookie.path("sameSite").asString("")) {
            case "strict" -> "Strict";
            case "lax" -> "Lax";
            case "none" -> "None";
            default -> null;
        };
        return new BrowserCookie(
                cookie.path("name").asString(""),
                cookie.at("/value/value").asString(""),
                cookie.path("domain").asString(""),
                cookie.path("path").asString("/"),
                cookie.path("expiry").asLong(-1),
                cookie.path("httpOnly").asBoolean(false),
                cookie.path("secure").asBoolean(false),
                sameSite);
    }

    @Override
    public void setCookies(List<BrowserCookie> cookies, Deadline deadline) {
        cookies.forEach(cookie -> connection.call(BidiCommand.setCookie(cookie), deadline));
    }

    @Override
    public void clearCookies(Deadline deadline) {
        connection.call(BidiCommand.of("storage.deleteCookies"), deadline);
    }

    @Override
    public boolean running() {
        return !connection.ended().isDone();
    }

    @Override
    public void close() {
        if (running() && launch.persistent()) {
            // Only an orderly exit writes the last cookies and storage to the profile.
            connection.tell(BidiCommand.of("browser.close"));
            var _ = Deadline.after(CLOSE_LIMIT).completes(process.exit());
        }
        // A Firefox that outlived the connection would let go the requests that it holds for the policy.
        process.close();
        connection.close();
    }
}
