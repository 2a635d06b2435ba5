package dev.deskhand.lsp.server;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Diagnostic;

/**
 * Why a file's diagnostics are not the whole truth about it.
 *
 * @param why a clause with no full stop
 */
public record CheckGap(Extent extent, String why) {
    /** How much of the file the server does check. */
    public enum Extent {
        NOTHING,
        SYNTAX,
        /** Everything, but not under the project's own options. */
        DEFAULT_OPTIONS
    }

    static Optional<CheckGap> nothing(String why) {
        return Optional.of(new CheckGap(Extent.NOTHING, why));
    }

    static Optional<CheckGap> syntaxOnly(String why) {
        return Optional.of(new CheckGap(Extent.SYNTAX, why));
    }

    /** Whether a diagnostic has these words in its message, or as its code. */
    static boolean mentioned(List<Diagnostic> found, String words) {
        return found.stream()
                .anyMatch(diagnostic -> (diagnostic.getMessage() + " " + diagnostic.getCode()).contains(words));
    }

    @Override
    public String toString() {
        return switch (extent) {
                    case NOTHING -> "not checked: ";
                    case SYNTAX -> "not checked beyond its syntax: ";
                    case DEFAULT_OPTIONS -> "checked only under default options: ";
                }
                + why;
    }
}
