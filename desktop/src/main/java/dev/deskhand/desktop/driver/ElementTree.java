package dev.deskhand.desktop.driver;

import dev.deskhand.ui.tree.Element;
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
 */
public record ElementTree(
        String app, long pid, Element root, @Nullable Long window, int offscreen, Set<Cut> cuts) {
    /** A reason why a tree is incomplete. */
    public enum Cut {
        NODES,
        DEPTH,
        TIME,
        /** The program keeps its main content back, as Chromium does with a page that nobody can see. */
        WITHHELD
    }

    public ElementTree withRoot(Element other) {
        return new ElementTree(app, pid, other, window, offscreen, cuts);
    }
}
