package dev.deskhand.browser.engine;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One tab. A method that waits gives up when its deadline is cancelled, as a dialog or the tab's end does. */
public abstract class BrowserTab {
    /** A move in the tab's history. */
    public enum Step {
        BACK,
        FORWARD,
        RELOAD
    }

    /** A part of the page, in CSS pixels from the document's corner. */
    public record Area(double x, double y, double width, double height) {}

    protected final NavigationState navigation = new NavigationState();

    private final AtomicBoolean ending = new AtomicBoolean();
    private volatile Consumer<TabEvent> listener = _ -> {};

    /** Sets the one listener, which must not block. */
    public void listen(Consumer<TabEvent> next) {
        listener = next;
    }

    /** For the tab's engine. */
    public void emit(TabEvent event) {
        listener.accept(event);
    }

    /** Reports the tab's end, and tells whether that was news. */
    public boolean reportEnd(String why) {
        boolean first = !ending.getAndSet(true);
        if (first) {
            emit(new TabEvent.Closed(why));
        }
        return first;
    }

    public NavigationState navigation() {
        return navigation;
    }

    /** Returns once the new document is committed, or false if the URL turned out to be a download. */
    public abstract boolean navigate(String url, Deadline deadline);

    /** Returns once the move is committed, or false if the history has no such entry. */
    public abstract boolean go(Step step, Deadline deadline);

    public abstract void await(LoadState state, Deadline deadline);

    public abstract FrameDocument document(Deadline deadline);

    /** Whatever happens, no key or button stays down. What follows a pause is asked for only after it. */
    public abstract void input(Iterable<PageInput> inputs, Deadline deadline);

    /** While this is on, a file chooser is reported as an event and does not open. */
    public abstract void catchFileChoosers(boolean on);

    /**
     * Has each new document run a script of ours before its own, in place of the last one given. Where that is not done, the
     * timers that a page sets while it loads go unseen.
     */
    public void runInNextDocuments(@Nullable String script) {}

    public abstract void answerDialog(boolean accept, @Nullable String text, Deadline deadline);

    /** Runs a user's script in the page's own world. */
    public abstract ScriptResult evaluate(String expression, Deadline deadline);

    /** With no size, the page follows its window again. */
    public abstract void resize(@Nullable Size viewport, Deadline deadline);

    /** Changes all but the viewport's size. What the engine cannot emulate it refuses before it changes anything. */
    public abstract void emulate(Emulation before, Emulation next, Deadline deadline);

    /** Grants a permission to an origin, or lets the browser decide again. */
    public abstract void permit(String origin, Emulation.Permission permission, boolean granted, Deadline deadline);

    /** The page as it would be printed, with its backgrounds. */
    public abstract byte[] printToPdf(Deadline deadline);

    /** Comes before every action, for an engine whose pages cannot all believe that they have the focus. */
    public void takeFocus(Deadline deadline) {}

    /** Brings the tab to the front of its window. */
    public abstract void show(Deadline deadline);

    /**
     * A picture of the area, or else of the viewport.
     *
     * @param jpegQuality null for PNG
     */
    public abstract byte[] capture(@Nullable Area area, @Nullable Integer jpegQuality, Deadline deadline);

    /** Closes the tab even if its script never returns. A tab that was the user's is only let go. Tells whether the browser confirmed it. */
    public abstract boolean close();
}
