package dev.deskhand.ui.reading;

import dev.deskhand.ui.tree.CellRange;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which part of some content is wanted.
 *
 * @param search only the lines or rows that hold this, whatever its case and spacing
 * @param offset in characters of what would be printed without a limit
 */
public record ContentRequest(
        @Nullable CellRange range, @Nullable String search, int offset, int maxChars) {
    Optional<Pattern> pattern() {
        return Optional.ofNullable(search).map(TextSearch::patternOf);
    }
}
