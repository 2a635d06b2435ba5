package dev.deskhand.lsp.workspace;

import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;

/** A diagnostic, with the text that it was given for. */
public record FileProblem(Path file, Diagnostic diagnostic, String line) {
    public static List<FileProblem> of(Path file, SourceText text, List<Diagnostic> found) {
        return found.stream()
                .map(diagnostic -> new FileProblem(file, diagnostic, excerpt(text, diagnostic)))
                .toList();
    }

    /** The protocol leaves it to the client what no severity means, and nothing may hide an error. */
    public DiagnosticSeverity severity() {
        return Objects.requireNonNullElse(diagnostic.getSeverity(), DiagnosticSeverity.Error);
    }

    public String message() {
        return AddedErrors.message(diagnostic);
    }

    /** Whether both are one problem, although its line may have moved. */
    boolean sameAs(FileProblem other) {
        return line.equals(other.line) && message().equals(other.message());
    }

    private static String excerpt(SourceText text, Diagnostic diagnostic) {
        return text.around(diagnostic.getRange().getStart()).strip();
    }
}
