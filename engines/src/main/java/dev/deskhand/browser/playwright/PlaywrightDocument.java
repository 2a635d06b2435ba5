package dev.deskhand.browser.playwright;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.PlaywrightException;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A document, reached through a handle to our script. The page has no reference to that script. */
final class PlaywrightDocument implements FrameDocument {
    private final PlaywrightTab tab;
    private final PlaywrightThread thread;
    private final JSHandle agent;
    private volatile boolean gone;

    PlaywrightDocument(PlaywrightTab tab, PlaywrightThread thread, JSHandle agent) {
        this.tab = tab;
        this.thread = thread;
        this.agent = agent;
    }

    /** Runs on the Playwright thread. */
    boolean responds() {
        try {
            agent.evaluate("() => 0");
        } catch (PlaywrightException e) {
            if (e.getCause() instanceof InterruptedException) {
                throw e;
            }
            gone = true;
        }
        return !gone;
    }

    @Override
    public String answer(String request, Deadline deadline) {
        return thread.call(
                deadline, () -> String.valueOf(agent.evaluate("(agent, request) => agent.answer(request)", request)));
    }

    @Override
    public Optional<FrameDocument> inside(int frameElement, Deadline deadline) {
        return onElement(
                frameElement,
                deadline,
                element -> Optional.ofNullable(element.contentFrame()).map(tab::documentOf));
    }

    @Override
    public void setFiles(int input, List<Path> files, Deadline deadline) {
        onElement(input, deadline, element -> {
            element.setInputFiles(files.toArray(Path[]::new));
            return true;
        });
    }

    @Override
    public void runInPage(String expression, Deadline deadline) {
        thread.run(deadline, () -> agent.evaluate("() => " + expression));
    }

    @Override
    public boolean gone() {
        return gone;
    }

    private <T> T onElement(int number, Deadline deadline, Function<ElementHandle, T> use) {
        return thread.call(deadline, () -> {
            ElementHandle element = agent.evaluateHandle(
                            "(agent, n) => { try { return agent.elementAt(n); } catch {} }", number)
                    .asElement();
            if (element == null) {
                throw BrowserFailures.destroyed();
            }
            T result = use.apply(element);
            element.dispose();
            return result;
        });
    }
}
