package dev.deskhand.browser.cdp;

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
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One tab, with the sessions of its frames in other processes. */
final class CdpTab extends BrowserTab {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(3);

    private static final Duration WHEN_AWAKE = Duration.ofSeconds(1);
    private static final Duration TO_WAKE = Duration.ofSeconds(30);

    private final CdpSession mainSession;
    private final CdpSession root;
    private final String id;
    private final @Nullable BrowserLaunch launch;
    private final boolean borrowed;
    private final CdpRequestInterceptor interceptor;
    private final CdpNavigator navigator;
    private final CdpEmulator emulator;
    private final @Nullable String context;
    private final CdpFrames frames;
    private final CdpInput input;
    private final CdpEventTranslator translator = new CdpEventTranslator(this::emit);
    private final CdpTraffic traffic = new CdpTraffic(this::emit);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final AtomicReference<@Nullable CompletableFuture<JsonNode>> nextDocumentScript = new AtomicReference<>();
    private volatile boolean catchingChoosers;

    /** The tab's id is also that of its main frame. */
    CdpTab(
            CdpSession mainSession,
            String id,
            @Nullable BrowserLaunch launch,
            boolean borrowed,
            @Nullable String context,
            CdpRequestInterceptor interceptor) {
        this.context = context;
        emulator = new CdpEmulator(mainSession);
        this.mainSession = mainSession;
        this.id = id;
        this.launch = launch;
        this.borrowed = borrowed;
        this.interceptor = interceptor;
        root = mainSession.connection().root();
        navigator = new CdpNavigator(mainSession, id, navigation);
        frames = new CdpFrames(id, mainSession);
        input = new CdpInput(mainSession);
        catchingChoosers = unattended();
    }

    /** Sets the tab up and lets it run. */
    CompletableFuture<?> start() {
        mainSession.tell(CdpCommand.emulateFocus());
        Size viewport = launch == null ? null : launch.viewport();
        if (viewport != null) {
            var _ = emulator.resize(viewport);
        }
        prepare(mainSession);
        mainSession.tell(CdpCommand.enableLifecycleEvents());
        var tree = mainSession.send(CdpCommand.of("Page.getFrameTree"));
        mainSession.tell(CdpCommand.of("Runtime.runIfWaitingForDebugger"));
        return borrowed
                ? tree.thenAccept(found -> navigation.foundAt(
                        CdpNavigator.urlOf(found.path("frameTree").path("frame"))))
                : tree;
    }

    /** A tab that the browser has discarded or frozen answers nothing until it is brought to the front. */
    void wakeUnless(CompletableFuture<?> answer, Deadline deadline) {
        if (deadline.within(WHEN_AWAKE).completes(answer)) {
            return;
        }
        show(deadline);
        Deadline limit = deadline.within(TO_WAKE);
        if (!limit.completes(answer)) {
            throw new Failure(
                    Code.TIMEOUT,
                    "the tab was brought to the front and still does not answer, so it is busy, loading or shows a dialog",
                    "ask the user to look at it, or open its URL with browse_open");
        }
        var _ = navigation.until(() -> navigation.has(LoadState.DOMCONTENTLOADED), limit);
    }

    private void prepare(CdpSession session) {
        session.listen((method, event) -> onEvent(session, method, event));

        session.tell(CdpCommand.of("Page.enable"));
        session.tell(CdpCommand.of("Runtime.enable"));
        session.tell(CdpCommand.of("Log.enable"));
        session.tell(CdpCommand.enableNetwork());
        interceptor.watch(session);
        emulator.introduce(session);
        session.tell(CdpCommand.interceptFileChoosers(catchingChoosers));
        // No filter: the browser would hold a worker that is filtered out, and nobody could let it run.
        session.tell(CdpCommand.autoAttach(false));
    }

    private void onEvent(CdpSession from, String method, JsonNode event) {
        frames.onEvent(from, method, event);
        traffic.onEvent(from, method, event);
        translator.onEvent(from, method, event);
        if (from.equals(mainSession)) {
            navigator.onEvent(method, event);
        }
        switch (method) {
            case "Target.attachedToTarget" -> {
                prepare(from.named(event));
                from.named(event).tell(CdpCommand.of("Runtime.runIfWaitingForDebugger"));
            }
            case "Target.detachedFromTarget" -> drop(from.named(event), BrowserFailures.destroyed());
            case "Security.certificateError" -> {
                String url = event.path("requestURL").asString("");
                boolean accepted = interceptor.acceptsAnyCertificateOf(url);
                if (!accepted) {
                    traffic.certificateRefused(url, event.path("errorType").asString(""));
                }
                from.tell(
                        CdpCommand.handleCertificateError(event.path("eventId").asInt(), accepted));
            }
            case "Page.fileChooserOpened" -> {
                int node = event.path("backendNodeId").asInt(0);
                emit(new TabEvent.ChooserOpened(
                        event.path("mode").asString("").equals("selectMultiple"),
                        (files, deadline) -> from.call(CdpCommand.setFileInputFiles(node, files), deadline)));
            }
            case "Inspector.targetCrashed" -> {
                if (from.equals(mainSession)) {
                    ended("the page crashed");
                    dismiss();
                }
            }
            default -> interceptor.onEvent(from, method, event);
        }
    }

    private boolean unattended() {
        return launch != null && launch.headless();
    }

    CdpSession mainSession() {
        return mainSession;
    }

    CdpTraffic traffic() {
        return traffic;
    }

    boolean hasFrame(String frameId) {
        return frames.has(frameId);
    }

    /** Whoever waits for the end goes on only once the listener has heard of it. */
    void ended(String why) {
        if (reportEnd(why)) {
            frames.sessions().forEach(session -> drop(session, BrowserFailures.closed(why)));
            ended.complete(true);
        }
    }

    private void drop(CdpSession session, Failure why) {
        interceptor.forget(session);
        session.connection().forget(session.id(), why);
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
        if (!navigation.until(() -> navigation.has(state), deadline)) {
            throw deadline.timeout("waiting for " + state);
        }
    }

    @Override
    public FrameDocument document(Deadline deadline) {
        return frames.document(id, mainSession, deadline);
    }

    @Override
    public void input(Iterable<PageInput> inputs, Deadline deadline) {
        input.perform(inputs, deadline);
    }

    @Override
    public void catchFileChoosers(boolean on) {
        if (!unattended()) {
            catchingChoosers = on;
            frames.sessions().forEach(session -> session.tell(CdpCommand.interceptFileChoosers(on)));
        }
    }

    @Override
    public void runInNextDocuments(@Nullable String script) {
        var earlier = nextDocumentScript.getAndSet(
                script == null ? null : mainSession.send(CdpCommand.addScriptToNewDocuments(script)));
        if (earlier != null) {
            var _ = earlier.thenAccept(added -> mainSession.tell(CdpCommand.removeScriptFromNewDocuments(
                    added.path("identifier").asString())));
        }
    }

    @Override
    public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
        mainSession.call(CdpCommand.handleDialog(accept, text), deadline);
    }

    @Override
    public ScriptResult evaluate(String expression, Deadline deadline) {
        return CdpScriptRunner.run(mainSession, expression, deadline);
    }

    @Override
    public void resize(@Nullable Size viewport, Deadline deadline) {
        deadline.await(emulator.resize(viewport), "resizing the page");
    }

    @Override
    public void emulate(Emulation before, Emulation next, Deadline deadline) {
        emulator.apply(next, frames.sessions(), deadline);
    }

    @Override
    public void permit(String origin, Emulation.Permission permission, boolean granted, Deadline deadline) {
        root.call(CdpCommand.setPermission(origin, permission, granted, context), deadline);
    }

    @Override
    public byte[] printToPdf(Deadline deadline) {
        return Base64.getDecoder()
                .decode(mainSession
                        .call(CdpCommand.printToPdf(), deadline)
                        .path("data")
                        .asString());
    }

    @Override
    public void show(Deadline deadline) {
        root.call(CdpCommand.activateTarget(id), deadline);
    }

    @Override
    public byte[] capture(@Nullable Area area, @Nullable Integer jpegQuality, Deadline deadline) {
        JsonNode picture = mainSession.call(CdpCommand.captureScreenshot(area, jpegQuality), deadline);
        return Base64.getDecoder().decode(picture.path("data").asString());
    }

    @Override
    public boolean close() {
        if (ended.isDone()) {
            return true;
        }
        // An endless loop would also hold up the other tabs of its process, and a tab that we only let go.
        if (!Deadline.after(Duration.ofMillis(200)).completes(mainSession.send(CdpCommand.evaluate("0", null)))) {
            mainSession.tell(CdpCommand.of("Runtime.terminateExecution"));
        }
        dismiss();
        boolean confirmed = Deadline.after(CLOSE_LIMIT).completes(ended);
        ended(TabEvent.Closed.IN_ORDER);
        return confirmed;
    }

    private void dismiss() {
        root.tell(borrowed ? CdpCommand.detachFrom(mainSession) : CdpCommand.closeTarget(id));
    }
}
