package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A browser at the end of a {@link CdpConnection}: its tabs, cookies and downloads. */
final class CdpEngine implements BrowserEngine {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(8);

    private final CdpConnection connection;
    private final CdpSession root;
    private final @Nullable BrowserLaunch launch;
    private final CompletableFuture<?> exit;
    private final Popups popups;
    private final Map<String, CdpTab> tabs = new ConcurrentHashMap<>();
    private final Map<String, CdpTab> downloading = new ConcurrentHashMap<>();
    private final CdpRequestInterceptor interceptor;

    /** A new tab is announced before the command that made it is answered, so until then nobody knows whose it is. */
    private final Map<String, JsonNode> unclaimed = new LinkedHashMap<>();

    private int claims;
    private volatile @Nullable String context;

    /** With no launch, the browser is someone else's. */
    CdpEngine(CdpConnection connection, @Nullable BrowserLaunch launch, CompletableFuture<?> exit, Popups popups) {
        this.connection = connection;
        this.launch = launch;
        this.exit = exit;
        this.popups = popups;
        root = connection.root();
        interceptor = new CdpRequestInterceptor(launch == null ? null : root, this::tabWithFrame);
    }

    CdpEngine start(Deadline deadline) {
        root.listen(this::onEvent);
        var _ = connection.ended().thenRun(() -> tabs.values().forEach(tab -> tab.ended("the browser has ended")));
        deadline.await(root.send(CdpCommand.autoAttach(true)), "starting the browser");
        // A visible browser keeps its default context, where the tabs that a person opens go.
        if (launch != null && !launch.persistent() && launch.headless()) {
            context = root.call(CdpCommand.of("Target.createBrowserContext"), deadline)
                    .path("browserContextId")
                    .asString();
        }
        root.call(CdpCommand.setDownloadBehavior(launch == null ? null : launch.downloads(), context), deadline);
        return this;
    }

    @Override
    public BrowserTab openTab(Deadline deadline) {

        var creation = CdpCommand.createTarget(context, launch != null && launch.headless());
        return claim(
                false,
                deadline,
                () -> root.call(creation, deadline).path("targetId").asString());
    }

    @Override
    public List<UserTab> userTabs(Deadline deadline) {
        if (launch != null) {
            return List.of();
        }
        return root.call(CdpCommand.of("Target.getTargets"), deadline)
                .path("targetInfos")
                .valueStream()
                .filter(info -> info.path("type").asString().equals("page"))
                .map(info -> new UserTab(
                        info.path("targetId").asString(),
                        info.path("url").asString(),
                        info.path("title").asString()))
                .filter(tab -> !tabs.containsKey(tab.id()))
                .toList();
    }

    @Override
    public BrowserTab adopt(String id, Deadline deadline) {
        return claim(true, deadline, () -> {
            root.call(CdpCommand.attachToTarget(id), deadline);
            return id;
        });
    }

    private CdpTab claim(boolean borrowed, Deadline deadline, Supplier<String> making) {
        synchronized (unclaimed) {
            claims++;
        }
        CdpTab tab;
        try {
            String id = making.get();
            synchronized (unclaimed) {
                JsonNode attached = unclaimed.remove(id);
                if (attached == null) {
                    throw BrowserFailures.protocol("the new tab was never announced");
                }
                tab = admit(attached, borrowed);
            }
        } finally {
            synchronized (unclaimed) {
                if (--claims == 0) {
                    unclaimed.values().forEach(this::onUnrequestedTab);
                    unclaimed.clear();
                }
            }
        }
        try {
            CompletableFuture<?> started = tab.start();
            if (borrowed) {
                tab.wakeUnless(started, deadline);
            }
            deadline.await(started, "opening a tab");
            return tab;
        } catch (Failure failure) {
            tab.close();
            throw failure;
        }
    }

    private CdpTab admit(JsonNode attached, boolean borrowed) {
        String id = attached.path("targetInfo").path("targetId").asString();
        var tab = new CdpTab(root.named(attached), id, launch, borrowed, context, interceptor);
        tabs.put(id, tab);
        return tab;
    }

    private void onUnrequestedTab(JsonNode attached) {
        CdpTab opener = tabs.get(attached.path("targetInfo").path("openerId").asString(""));
        if (opener == null && launch == null) {
            CdpSession theirs = root.named(attached);
            var _ = theirs.send(CdpCommand.of("Runtime.runIfWaitingForDebugger"))
                    .whenComplete((_, _) -> root.tell(CdpCommand.detachFrom(theirs)));
            return;
        }
        CdpTab tab = admit(attached, false);
        popups.opened(tab, opener);
        var _ = tab.start();
    }

    private void onEvent(String method, JsonNode event) {
        switch (method) {
            case "Target.attachedToTarget" -> {
                JsonNode info = event.path("targetInfo");
                synchronized (unclaimed) {
                    if (claims > 0 && !tabs.containsKey(info.path("openerId").asString(""))) {
                        unclaimed.put(info.path("targetId").asString(), event);
                    } else {
                        onUnrequestedTab(event);
                    }
                }
            }
            case "Target.detachedFromTarget" -> {
                CdpTab tab = tabs.get(event.path("targetId").asString(""));
                if (tab != null && tab.mainSession().equals(root.named(event))) {
                    tabs.values().remove(tab);
                    tab.ended(TabEvent.Closed.IN_ORDER);
                }
            }

            case "Browser.downloadWillBegin" ->
                tabWithFrame(event.path("frameId").asString("")).ifPresent(tab -> {
                    String id = event.path("guid").asString();
                    downloading.put(id, tab);
                    tab.emit(new TabEvent.DownloadBegan(
                            id,
                            event.path("url").asString(""),
                            event.path("suggestedFilename").asString("")));
                });
            case "Browser.downloadProgress" -> downloadProgressed(event);
            default -> interceptor.onEvent(root, method, event);
        }
    }

    private void downloadProgressed(JsonNode event) {
        String id = event.path("guid").asString();
        String state = event.path("state").asString();
        CdpTab tab = state.equals("inProgress") ? null : downloading.remove(id);
        if (tab != null && state.equals("completed")) {
            Path theirs = event.has("filePath") ? Path.of(event.path("filePath").asString()) : null;
            tab.emit(new TabEvent.DownloadEnded(
                    id, launch == null ? theirs : launch.downloads().resolve(id), null));
        } else if (tab != null) {
            tab.emit(new TabEvent.DownloadEnded(id, null, "it was interrupted"));
        }
    }

    private Optional<CdpTab> tabWithFrame(String frameId) {
        return tabs.values().stream().filter(tab -> tab.hasFrame(frameId)).findAny();
    }

    @Override
    public void enforce(RequestGate gate, Deadline deadline) {
        deadline.await(interceptor.enforce(gate), "setting up the guard");
    }

    @Override
    public List<BrowserCookie> cookies(Deadline deadline) {
        JsonNode cookies = root.call(CdpCommand.getCookies(context), deadline).path("cookies");
        return List.of(Json.MAPPER.treeToValue(cookies, BrowserCookie[].class));
    }

    @Override
    public void setCookies(List<BrowserCookie> cookies, Deadline deadline) {
        root.call(CdpCommand.setCookies(cookies, context), deadline);
    }

    @Override
    public void clearCookies(Deadline deadline) {
        root.call(CdpCommand.clearCookies(context), deadline);
    }

    @Override
    public boolean running() {
        return !connection.ended().isDone();
    }

    @Override
    public void close() {
        if (launch == null) {
            List.copyOf(tabs.values()).parallelStream().forEach(CdpTab::close);
        } else if (running() && (launch.persistent() || !launch.headless())) {
            // Only an orderly exit writes the last cookies and storage to the profile.
            root.tell(CdpCommand.of("Browser.close"));
            var _ = Deadline.after(CLOSE_LIMIT).completes(exit);
        }
        connection.close();
    }
}
