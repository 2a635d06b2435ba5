package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.FrameDocument;
import org.jspecify.annotations.Nullable;

/**
 * One element, by the number that its document's script gave it.
 *
 * @param frame the frame element that shows its document; null in the top document
 */
public record PageElement(
        FrameDocument document, int id, @Nullable PageElement frame) {
    /** How many frames lie around it. */
    public int depth() {
        return frame == null ? 0 : frame.depth() + 1;
    }

    /** Whether its document is known to have gone. */
    public boolean gone() {
        return document.gone();
    }
}
