package dev.deskhand.browser.engine;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One tab. A method that waits gives up when its deadline is cancelled, as a dialog or the tab's end does. */
public interface BrowserTab {
    /** A move in the tab's history. */
    enum Step {
        BACK,
        FORWARD,
        RELOAD
    }

    /** A part of the page, in CSS pixels from the document's corner. */
    record Area(double x, double y, double width, double height) {}

    /** Sets the one listener, which must not block. */
    void listen(Consumer<TabEvent> listener);

    NavigationState navigation();

    /** Returns once the new document is committed, or false if the URL turned out to be a download. */
    boolean navigate(String url, Deadline deadline);

    /** Returns once the move is committed, or false if the history has no such entry. */
    boolean go(Step step, Deadline deadline);

    void await(LoadState state, Deadline deadline);

    FrameDocument document(Deadline deadline);

    /** Whatever happens, no key or button stays down. What follows a pause is asked for only after it. */
    void input(Iterable<PageInput> inputs, Deadline deadline);

    /** While this is on, a file chooser is reported as an event and does not open. */
    void catchFileChoosers(boolean on);

    void answerDialog(boolean accept, @Nullable String text, Deadline deadline);

    /** Runs a user's script in the page's own world. */
    ScriptResult evaluate(String expression, Deadline deadline);

    void resize(Size viewport, Deadline deadline);

    /** Brings the tab to the front of its window. */
    void show(Deadline deadline);

    /**
     * A picture of the area, or else of the viewport.
     *
     * @param jpegQuality null for PNG
     */
    byte[] capture(@Nullable Area area, @Nullable Integer jpegQuality, Deadline deadline);

    /** Closes the tab even if its script never returns. A tab that was the user's is only let go. Tells whether the browser confirmed it. */
    boolean close();
}
