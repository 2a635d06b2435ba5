package dev.deskhand.browser.playwright;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.MouseButton;
import com.microsoft.playwright.options.ReducedMotion;
import com.microsoft.playwright.options.ScreenshotType;
import com.microsoft.playwright.options.WaitUntilState;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One of Playwright's pages. Its listeners, like everything that touches the page, run on the Playwright thread. */
final class PlaywrightTab extends BrowserTab {
    private static final String DRIVER = "the Playwright driver";

    private final Page page;
    private final PlaywrightThread thread;
    private final Path downloads;
    private final Map<Frame, PlaywrightDocument> documents = new HashMap<>();
    private final PlaywrightTraffic traffic;
    private @Nullable Dialog dialog;

    PlaywrightTab(Page page, PlaywrightThread thread, Path downloads) {
        this.page = page;
        this.thread = thread;
        this.downloads = downloads;
        traffic = new PlaywrightTraffic(thread, this::emit);
        navigation.moved(page.url());
        navigation.reach(LoadState.DOMCONTENTLOADED);
        page.onClose(_ -> reportEnd(TabEvent.Closed.IN_ORDER));
        page.onCrash(_ -> reportEnd("the page crashed"));
        page.onDOMContentLoaded(_ -> navigation.reach(LoadState.DOMCONTENTLOADED));
        page.onFrameNavigated(this::navigated);
        page.onFrameDetached(documents::remove);
        page.onConsoleMessage(message -> emit(new TabEvent.Logged(
                message.type(), message.text(), message.location().replaceFirst(":\\d+:\\d+$", ""))));
        page.onPageError(error -> emit(new TabEvent.Logged("pageerror", error, "")));
        page.onRequest(this::requested);
        page.onResponse(this::answered);
        page.onRequestFinished(traffic::ended);
        page.onRequestFailed(this::failed);
        page.onDownload(this::downloading);
        page.onFileChooser(chooser -> emit(new TabEvent.ChooserOpened(
                chooser.isMultiple(),
                (files, deadline) -> thread.run(deadline, () -> chooser.setFiles(files.toArray(Path[]::new))))));
    }

    PlaywrightTraffic traffic() {
        return traffic;
    }

    private boolean leadsAway(Request request) {
        return request.isNavigationRequest() && request.frame().parentFrame() == null;
    }

    private void requested(Request request) {
        if (leadsAway(request)) {
            navigation.started();
        }
        traffic.sent(request);
    }

    private void answered(Response response) {
        Request request = response.request();
        if (leadsAway(request) && request.url().startsWith("http")) {
            navigation.answered(response.status());
        }
        traffic.answered(response);
    }

    private void failed(Request request) {
        if (leadsAway(request)) {
            navigation.stopped();
        }
        traffic.ended(request);
    }

    private void navigated(Frame frame) {
        if (frame.parentFrame() == null && navigation.navigating()) {
            navigation.committed(frame.url(), false);
        } else if (frame.parentFrame() == null) {
            navigation.moved(frame.url());
        }
    }

    private void downloading(Download download) {
        String id = UUID.randomUUID().toString();
        navigation.stopped();
        emit(new TabEvent.DownloadBegan(id, download.url(), download.suggestedFilename()));
        thread.later(() -> {
            String error = download.failure();
            if (error == null) {
                download.saveAs(downloads.resolve(id));
            }
            emit(new TabEvent.DownloadEnded(id, error == null ? downloads.resolve(id) : null, error));
        });
    }

    void dialogOpened(Dialog opened) {
        dialog = opened;
        emit(new TabEvent.DialogOpened(opened.type(), opened.message(), opened.defaultValue()));
    }

    @Override
    public boolean navigate(String url, Deadline deadline) {
        try {
            return thread.call(deadline, () -> commit(url));
        } catch (Failure failure) {
            throw failure.code() == Code.PROTOCOL_ERROR ? BrowserFailures.navigation(url, failure.reason()) : failure;
        }
    }

    /** Playwright tells of a download only in the words of an error. */
    private boolean commit(String url) {
        try {
            page.navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
            return true;
        } catch (PlaywrightException e) {
            if (String.valueOf(e.getMessage()).contains("Download is starting")) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public boolean go(Step step, Deadline deadline) {
        long moves = navigation.moves();
        thread.run(deadline, () -> {
            switch (step) {
                case BACK -> page.goBack(new Page.GoBackOptions().setWaitUntil(WaitUntilState.COMMIT));
                case FORWARD -> page.goForward(new Page.GoForwardOptions().setWaitUntil(WaitUntilState.COMMIT));
                case RELOAD -> page.reload(new Page.ReloadOptions().setWaitUntil(WaitUntilState.COMMIT));
            }
        });
        return navigation.moves() > moves;
    }

    @Override
    public void await(LoadState state, Deadline deadline) {
        if (!navigation.until(() -> !navigation.navigating(), deadline)) {
            throw deadline.timeout("waiting for " + state);
        } else if (state != LoadState.COMMIT) {
            var theirs = com.microsoft.playwright.options.LoadState.valueOf(state.name());
            thread.run(deadline, () -> page.waitForLoadState(theirs));
        }
    }

    @Override
    public FrameDocument document(Deadline deadline) {
        return thread.call(deadline, () -> documentOf(page.mainFrame()));
    }

    /** Playwright reports a new document and a new URL alike, so the old script is asked whether it is still there. */
    PlaywrightDocument documentOf(Frame frame) {
        PlaywrightDocument known = documents.get(frame);
        if (known == null || !known.responds()) {
            known = new PlaywrightDocument(this, thread, frame.evaluateHandle(PageScripts.AGENT));
            documents.put(frame, known);
        }
        return known;
    }

    @Override
    public void input(Iterable<PageInput> steps, Deadline deadline) {
        var sent = new ArrayList<PageInput>();
        try {
            for (PageInput step : steps) {
                if (step instanceof PageInput.Pause(int millis)) {
                    deadline.sleep(Duration.ofMillis(millis), "holding the pointer");
                } else {
                    sent.add(step);
                    thread.run(deadline, () -> perform(step));
                }
            }
        } finally {
            List<PageInput> releases = PageInput.releasing(sent);
            thread.later(() -> releases.stream().filter(_ -> dialog == null).forEach(this::perform));
        }
    }

    private void perform(PageInput step) {
        Mouse mouse = page.mouse();
        switch (step) {
            case PageInput.Move(double x, double y) -> mouse.move(x, y);
            case PageInput.Down(var button, int count) ->
                mouse.down(new Mouse.DownOptions().setButton(theirs(button)).setClickCount(count));
            case PageInput.Up(var button, int count) ->
                mouse.up(new Mouse.UpOptions().setButton(theirs(button)).setClickCount(count));
            case PageInput.Wheel(int deltaX, int deltaY) -> mouse.wheel(deltaX, deltaY);
            case PageInput.KeyDown(Key.Symbol(int character))
            when character > '~' -> page.keyboard().insertText(Character.toString(character));
            case PageInput.KeyUp(Key.Symbol(int character)) when character > '~' -> {}
            case PageInput.KeyDown(Key key) -> page.keyboard().down(nameOf(key));
            case PageInput.KeyUp(Key key) -> page.keyboard().up(nameOf(key));
            case PageInput.Insert(String text) -> page.keyboard().insertText(text);
            case PageInput.Pause _ -> {}
        }
    }

    private static MouseButton theirs(PageInput.Button button) {
        return MouseButton.valueOf(button.name());
    }

    private static String nameOf(Key key) {
        return key instanceof NamedKey named ? named.webName() : key.toString();
    }

    /** Playwright catches them for as long as there is a listener, which is always. */
    @Override
    public void catchFileChoosers(boolean on) {}

    @Override
    public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
        thread.run(deadline, () -> {
            Dialog open = requireNonNull(dialog);
            dialog = null;
            emit(new TabEvent.DialogClosed());
            if (accept) {
                open.accept(text == null ? open.defaultValue() : text);
            } else {
                open.dismiss();
            }
        });
    }

    @Override
    public ScriptResult evaluate(String expression, Deadline deadline) {
        String function = "source => " + PageScripts.OUTCOME + "(() => globalThis.eval(source))";
        return ScriptResult.of(
                thread.call(deadline, () -> Json.tree(requireNonNull(page.evaluate(function, expression)))));
    }

    @Override
    public void resize(@Nullable Size viewport, Deadline deadline) {
        if (viewport == null) {
            throw BrowserFailures.unsupported(DRIVER, "let a page follow its window again");
        }
        thread.run(deadline, () -> page.setViewportSize(viewport.width(), viewport.height()));
    }

    /** Playwright fixes the rest when it starts the browser, or has it only for all pages at once. */
    @Override
    public void emulate(Emulation before, Emulation next, Deadline deadline) {
        if (next.agent() != null
                || next.locale() != null
                || next.timezone() != null
                || next.position() != null
                || next.offline()) {
            throw BrowserFailures.unsupported(DRIVER, "emulate anything but viewport, color_scheme and reduced_motion");
        }
        Emulation.ColorScheme scheme = next.colorScheme();
        var media = new Page.EmulateMediaOptions()
                .setColorScheme(scheme == null ? null : ColorScheme.valueOf(scheme.name()))
                .setReducedMotion(next.reducedMotion() ? ReducedMotion.REDUCE : null);
        thread.run(deadline, () -> page.emulateMedia(media));
    }

    @Override
    public void permit(String origin, Emulation.Permission permission, boolean granted, Deadline deadline) {
        throw BrowserFailures.unsupported(DRIVER, "grant permissions");
    }

    @Override
    public byte[] printToPdf(Deadline deadline) {
        return thread.call(
                deadline,
                () -> page.pdf(new Page.PdfOptions().setPrintBackground(true).setPreferCSSPageSize(true)));
    }

    @Override
    public void show(Deadline deadline) {
        thread.run(deadline, page::bringToFront);
    }

    @Override
    public byte[] capture(@Nullable Area area, @Nullable Integer jpegQuality, Deadline deadline) {
        var options = new Page.ScreenshotOptions();
        if (area != null) {
            options.setFullPage(true).setClip(area.x(), area.y(), area.width(), area.height());
        }
        if (jpegQuality != null) {
            options.setType(ScreenshotType.JPEG).setQuality(jpegQuality);
        }
        return thread.call(deadline, () -> page.screenshot(options));
    }

    @Override
    public boolean close() {
        try {
            thread.run(Deadline.after(Duration.ofSeconds(5)), page::close);
            return true;
        } catch (Failure failure) {
            // Otherwise it has closed already, or goes with its browser.
            return failure.code() != Code.TIMEOUT;
        } finally {
            reportEnd(TabEvent.Closed.IN_ORDER);
        }
    }
}
