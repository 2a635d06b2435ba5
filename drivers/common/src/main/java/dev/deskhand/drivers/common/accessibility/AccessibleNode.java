package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of a system's elements as it was when it was read. Two are equal if they are the same element. Methods may block. */
public interface AccessibleNode {
    /**
     * What the system says of it.
     *
     * @param states with {@link ElementState#VISIBLE} unless the system says that it is off screen
     * @param bounds whole, in screen units; null if unknown
     */
    record Facts(
            ElementRole role,
            String name,
            String description,
            Set<ElementState> states,
            @Nullable Rect bounds) {}

    Facts facts();

    /** At least so many characters of its value, if it has one. It is never asked of a password. */
    Optional<String> value(int chars);

    /** The pieces of its text that are selected. It is never asked of a password. */
    List<String> selectedText();

    /** Its children in order, each read as it is reached. */
    Iterator<AccessibleNode> children();

    /** The element as it is now; nothing if it is gone. */
    Optional<AccessibleNode> again();

    Set<Elements.Verb> verbs();

    /** Does one of its {@link #verbs}. Returns false only if it is certain that nothing happened. */
    boolean perform(Elements.Verb verb, String text);
}
