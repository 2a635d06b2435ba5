package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;

/**
 * A word that was read from pixels.
 *
 * @param doubtful whether the recogniser itself is unsure of it
 */
public record RecognisedWord(String text, Rect bounds, boolean doubtful) {
    public RecognisedWord withBounds(Rect other) {
        return new RecognisedWord(text, other, doubtful);
    }
}
