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
    /**
     * A sheet or document of which the tree has only what is on screen.
     *
     * @param readable whether the rest can be had, as cells or with what is off screen
     */
    public record Partial(String id, boolean readable) {}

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
