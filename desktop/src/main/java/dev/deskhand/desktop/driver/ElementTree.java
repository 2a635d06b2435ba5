package dev.deskhand.desktop.driver;

import dev.deskhand.ui.tree.Element;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link TreeQuery}.
 *
 * @param pid 0 if unknown
 * @param root the element of an {@link ElementScope.Under} scope; else the application, whose children are its windows
 * @param window the window that holds the root; null for an application, inside a pop-up, or if unknown
 * @param offscreen how many parts were passed over, each with all inside it, for not being on screen
 * @param cuts the limits that were reached
 * @param partial the elements that hold more than the tree shows, and more than {@code offscreen} counts
 */
public record ElementTree(
        String app,
        long pid,
        Element root,
        @Nullable Long window,
        int offscreen,
        Set<Cut> cuts,
        List<Partial> partial) {
    /** A sheet or document of which the tree has only a part. */
    public record Partial(String id, Rest rest) {}

    /** What is missing of it. */
    public enum Rest {
        /** All that is off screen, which can be had as cells or by asking for it. */
        READABLE,
        /** All that is off screen, which cannot be had. */
        UNEXPOSED,
        /** Only the headers, footers, notes and frames that are off screen. */
        MARGINS
    }

    public ElementTree {
        partial = Objects.requireNonNullElse(partial, List.of());
    }

    public ElementTree(String app, long pid, Element root, @Nullable Long window, int offscreen, Set<Cut> cuts) {
        this(app, pid, root, window, offscreen, cuts, List.of());
    }

    /** A reason why a tree is incomplete. */
    public enum Cut {
        NODES,
        DEPTH,
        TIME,
        /** The program keeps its main content back, as Chromium does with a page that nobody can see. */
        WITHHELD
    }

    public ElementTree withRoot(Element other) {
        return new ElementTree(app, pid, other, window, offscreen, cuts, partial);
    }

    public ElementTree withPartial(List<Partial> others) {
        return new ElementTree(app, pid, root, window, offscreen, cuts, others);
    }
}
