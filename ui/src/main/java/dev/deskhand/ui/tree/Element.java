package dev.deskhand.ui.tree;

import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One element of an interface, as it was when it was read.
 *
 * @param id the driver's name for it: the same in every read, and never that of another element
 * @param value null if it has none, or none was asked for
 * @param bounds the part that is on screen, in screen units; null if there is none or the platform cannot tell
 */
public record Element(
        String id,
        ElementRole role,
        String name,
        String description,
        @Nullable String value,
        Set<ElementState> states,
        @Nullable Rect bounds,
        List<Element> children) {

    /** In a value, stands for the next of the element's children. */
    public static final String CHILD_MARK = "\uFFFC";

    /** A text as a name. */
    public static String wordsOf(String text) {
        return text.replace(CHILD_MARK, "").strip();
    }

    /** Whether it has no label, and goes by the text that it holds, as a paragraph does. */
    public boolean isNamedByItsText() {
        return value != null && !name.isEmpty() && name.equals(wordsOf(value));
    }

    public boolean is(ElementState state) {
        return states.contains(state);
    }

    /** How much of the screen it takes up. */
    public long pixels() {
        return bounds == null ? 0 : (long) bounds.w() * bounds.h();
    }

    public Element withName(String other) {
        return new Element(id, role, other, description, value, states, bounds, children);
    }

    public Element withId(String other) {
        return new Element(other, role, name, description, value, states, bounds, children);
    }

    public Element withValue(String other) {
        return new Element(id, role, name, description, other, states, bounds, children);
    }

    public Element withStates(Set<ElementState> others) {
        return new Element(id, role, name, description, value, others, bounds, children);
    }

    public Element withChildren(List<Element> others) {
        return new Element(id, role, name, description, value, states, bounds, others);
    }

    /** This element and all within it, in document order. */
    public List<Element> flattened() {
        var all = new ArrayList<Element>();
        collect(all);
        return all;
    }

    /** The same, as a stream. */
    public Stream<Element> stream() {
        return flattened().stream();
    }

    /** One of {@code checked}, {@code unchecked} and {@code mixed}. */
    public String checkedness() {
        return is(ElementState.MIXED) ? "mixed" : is(ElementState.CHECKED) ? "checked" : "unchecked";
    }

    private void collect(List<Element> all) {
        all.add(this);
        children.forEach(child -> child.collect(all));
    }

    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
        return ElementLine.label(this);
    }
}
