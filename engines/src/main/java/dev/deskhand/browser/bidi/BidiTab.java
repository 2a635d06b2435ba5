package dev.deskhand.browser.bidi;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One of Firefox's tabs, with its frames. */
final class BidiTab extends BrowserTab {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(8);

    private final BidiConnection connection;
    private final String id;
    private final BrowserLaunch launch;
    private final AtomicReference<String> front;
    private final BidiNavigator navigator;
    private final BidiInput input;
    private final BidiTraffic traffic;
    private final Map<String, BidiDocument> documents = new ConcurrentHashMap<>();
    private final Map<String, Deque<String>> downloads = new HashMap<>();
    private final AtomicReference<@Nullable CompletableFuture<JsonNode>> preloaded = new AtomicReference<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    /** {@code front} holds the id of the tab that has the focus, which only one of a browser's can. */
    BidiTab(
            BidiConnection connection,
            String id,
            BrowserLaunch launch,
            String collector,
            AtomicReference<String> front) {
        this.connection = connection;
        this.id = id;
        this.launch = launch;
        this.front = front;
        navigator = new BidiNavigator(connection, id, navigation);
        input = new BidiInput(connection, id);
        traffic = new BidiTraffic(connection, collector, this::emit);
        navigation.reach(LoadState.DOMCONTENTLOADED);
        navigation.reach(LoadState.LOAD);
    }

    String id() {
        return id;
    }

    BidiTraffic traffic() {
        return traffic;
    }

    /** {@code context} is the tab or one of its frames. */
    void onEvent(String context, String method, JsonNode event) {
        boolean top = context.equals(id);
        switch (method) {
            case "browsingContext.navigationCommitted", "browsingContext.contextDestroyed" -> {
                (top ? List.copyOf(documents.keySet()) : List.of(context)).forEach(this::retire);
                if (top && method.endsWith("Destroyed")) {
                    ended(TabEvent.Closed.IN_ORDER);
                } else if (top && event.path("url").asString("").startsWith("about:tabcrashed")) {
                    ended("the page crashed");
                    connection.tell(BidiCommand.on(id, "close"));
                    return;
                }
            }
            case "log.entryAdded" -> emit(BidiValues.logged(event));
            case "browsingContext.userPromptOpened" ->
                emit(new TabEvent.DialogOpened(
                        event.path("type").asString(""),
                        event.path("message").asString(""),
                        event.path("defaultValue").asString("")));
            case "browsingContext.userPromptClosed" -> emit(new TabEvent.DialogClosed());
            case "input.fileDialogOpened" -> {
                String element = event.at("/element/sharedId").asString("");
                connection.tell(BidiCommand.reportLaterChoosers(context, element));
                chooserOpened(context, element, event.path("multiple").asBoolean(false));
            }
            case "script.message" ->
                chooserOpened(
                        context,
                        event.at("/data/sharedId").asString(""),
                        event.at("/data/value/attributes").has("multiple"));
            case "browsingContext.downloadWillBegin" -> downloadBegan(event);
            case "browsingContext.downloadEnd" -> downloadEnded(event);
            default -> traffic.onEvent(method, event);
        }
        if (top) {
            navigator.onEvent(method, event);
        }
    }

    private void chooserOpened(String context, String element, boolean multiple) {
        emit(new TabEvent.ChooserOpened(
                multiple,
                (files, deadline) -> connection.call(BidiCommand.setFiles(context, element, files), deadline)));
    }

    private void retire(String context) {
        Optional.ofNullable(documents.remove(context)).ifPresent(BidiDocument::retire);
    }

    /** A download has no id of its own. */
    private static String keyOf(JsonNode download) {
        return download.path("navigation").asString("") + download.path("url").asString("");
    }

    private void downloadBegan(JsonNode event) {
        String download = UUID.randomUUID().toString();
        downloads.computeIfAbsent(keyOf(event), _ -> new ArrayDeque<>()).add(download);
        emit(new TabEvent.DownloadBegan(
                download,
                event.path("url").asString(""),
                event.path("suggestedFilename").asString("")));
    }

    private void downloadEnded(JsonNode event) {
        Deque<String> begun = downloads.getOrDefault(keyOf(event), new ArrayDeque<>());
        String download = begun.poll();
        if (begun.isEmpty()) {
            downloads.remove(keyOf(event));
        }
        if (download != null && !event.hasNonNull("filepath")) {
            emit(new TabEvent.DownloadEnded(download, null, "it was interrupted"));
        } else if (download != null) {
            try {
                emit(new TabEvent.DownloadEnded(
                        download,
                        Files.move(
                                Path.of(event.path("filepath").asString()),
                                launch.downloads().resolve(download)),
                        null));
            } catch (IOException e) {
                emit(new TabEvent.DownloadEnded(download, null, PrivateFiles.explain(e)));
            }
        }
    }

    /** Whoever waits for the end goes on only once the listener has heard of it. */
    void ended(String why) {
        if (reportEnd(why)) {
            ended.complete(true);
        }
    }

    @Override
    public boolean navigate(String url, Deadline deadline) {
        return navigator.navigate(url, deadline);
    }

    @Override
    public boolean go(Step step, Deadline deadline) {
        return navigator.go(step, deadline);
    }

    @Override
    public void await(LoadState state, Deadline deadline) {
        BooleanSupplier reached = () -> state == LoadState.NETWORKIDLE
                ? navigation.has(LoadState.LOAD) && traffic.idle()
                : navigation.has(state);
        if (!navigation.until(reached, deadline)) {
            throw deadline.timeout("waiting for " + state);
        }
    }

    @Override
    public FrameDocument document(Deadline deadline) {
        return documentOf(id, deadline);
    }

    BidiDocument documentOf(String context, Deadline deadline) {
        BidiDocument known = documents.get(context);
        if (known != null && !known.gone()) {
            return known;
        }
        BidiDocument made = BidiDocument.in(connection, this, context, deadline);
        return requireNonNull(documents.merge(context, made, (other, _) -> other.gone() ? made : other));
    }

    @Override
    public void input(Iterable<PageInput> inputs, Deadline deadline) {
        input.perform(inputs, deadline);
    }

    /** Firefox catches them for the whole session. */
    @Override
    public void catchFileChoosers(boolean on) {}

    @Override
    public void takeFocus(Deadline deadline) {
        if (!id.equals(front.get())) {
            show(deadline);
        }
    }

    @Override
    public void runInNextDocuments(@Nullable String script) {
        var earlier =
                preloaded.getAndSet(script == null ? null : connection.send(BidiCommand.addPreloadScript(id, script)));
        if (earlier != null) {
            var _ = earlier.thenAccept(added -> connection.tell(
                    BidiCommand.removePreloadScript(added.path("script").asString())));
        }
    }

    @Override
    public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
        connection.call(BidiCommand.handlePrompt(id, accept, text), deadline);
    }

    @Override
    public ScriptResult evaluate(String expression, Deadline deadline) {
        return new BidiScriptRunner(connection, id).run(expression, deadline);
    }

    @Override
    public void resize(@Nullable Size viewport, Deadline deadline) {
        connection.call(BidiCommand.setViewport(id, viewport), deadline);
    }

    @Override
    public void emulate(Emulation before, Emulation next, Deadline deadline) {
        if (next.device() != null) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "Firefox cannot emulate a device with a touch screen",
                    "give viewport and user_agent, or browse_close and open chromium");
        } else if (next.colorScheme() != null || next.reducedMotion()) {
            throw BrowserFailures.unsupported("Firefox", "emulate color_scheme or reduced_motion");
        }
        Emulation.Position at = next.position();
        if (next.differs(before, Emulation::timezone)) {
            connection.call(BidiCommand.emulate(id, "setTimezoneOverride", "timezone", next.timezone()), deadline);
        }
        if (next.differs(before, Emulation::locale)) {
            connection.call(BidiCommand.emulate(id, "setLocaleOverride", "locale", next.locale()), deadline);
        }
        if (next.differs(before, Emulation::agent)) {
            connection.call(BidiCommand.emulate(id, "setUserAgentOverride", "userAgent", next.agent()), deadline);
        }
        if (next.differs(before, Emulation::position)) {
            var place = at == null ? null : Map.of("latitude", at.latitude(), "longitude", at.longitude());
            connection.call(BidiCommand.emulate(id, "setGeolocationOverride", "coordinates", place), deadline);
        }
        if (next.differs(before, Emulation::offline)) {
            connection.call(
                    BidiCommand.emulate(
                            id,
                            "setNetworkConditions",
                            "networkConditions",
                            next.offline() ? Map.of("type", "offline") : null),
                    deadline);
        }
    }

    @Override
    public void permit(String origin, Emulation.Permission permission, boolean granted, Deadline deadline) {
        if (permission == Emulation.Permission.CLIPBOARD_READ || permission == Emulation.Permission.CLIPBOARD_WRITE) {
            throw BrowserFailures.unsupported("Firefox", "grant " + permission);
        }
        connection.call(BidiCommand.setPermission(origin, permission, granted), deadline);
    }

    @Override
    public byte[] printToPdf(Deadline deadline) {
        return dataOf(BidiCommand.print(id), deadline);
    }

    @Override
    public void show(Deadline deadline) {
        connection.call(BidiCommand.on(id, "activate"), deadline);
        front.set(id);
    }

    @Override
    public byte[] capture(@Nullable Area area, @Nullable Integer jpegQuality, Deadline deadline) {
        return dataOf(BidiCommand.capture(id, area, jpegQuality), deadline);
    }

    private byte[] dataOf(BidiCommand command, Deadline deadline) {
        return Base64.getDecoder()
                .decode(connection.call(command, deadline).path("data").asString());
    }

    @Override
    public boolean close() {
        if (!ended.isDone()) {
            connection.tell(BidiCommand.on(id, "close"));
        }
        boolean confirmed = Deadline.after(CLOSE_LIMIT).completes(ended);
        ended(TabEvent.Closed.IN_ORDER);
        return confirmed;
    }
}
