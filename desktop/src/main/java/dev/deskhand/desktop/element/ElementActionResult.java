package dev.deskhand.desktop.element;

import dev.deskhand.ui.tree.Element;

/**
 * What came of an action that did not fail.
 *
 * @param element as it was last read, with no secret in it
 * @param verified whether the effect was read back
 * @param remark a clause about what was or could not be read back; it never holds typed text
 */
public record ElementActionResult(Element element, Way way, boolean verified, String remark) {
    /** How the action reached the element. */
    public enum Way {
        /** It was so already, and nothing was sent. */
        NONE,
        ACCESSIBILITY,
        POINTER,
        KEYS
    }

    /** The same, told of the element that was asked for, where a part or a neighbour of it did the work. */
    ElementActionResult of(Element asked) {
        return new ElementActionResult(asked, way, verified, remark);
    }
}
