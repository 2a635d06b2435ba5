package dev.deskhand.lsp.workspace;

import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.Position;

/** Tells the errors that an edit adds from those that were there before it. */
record AddedErrors(EditPlan plan, List<String> names) {
    /** Many servers give only a warning for a name that is not defined. */
    boolean counts(Diagnostic diagnostic) {
        DiagnosticSeverity severity = diagnostic.getSeverity();
        return severity == null
                || severity == DiagnosticSeverity.Error
                || (severity == DiagnosticSeverity.Warning
                        && names.stream().anyMatch(new SourceText(message(diagnostic))::mentions));
    }

    /**
     * An old error is known by its place, since its message may hold a name that changed; or else by its message, since
     * it may be in text that was replaced.
     */
    List<Diagnostic> in(Path fileBefore, List<Diagnostic> before, List<Diagnostic> after) {
        var left = new ArrayList<>(before);
        var added = new ArrayList<>(after.stream().filter(this::counts).toList());
        var places = new IdentityHashMap<Diagnostic, Position>();
        before.forEach(old -> places.put(
                old,
                plan.follow(new SourcePlace(fileBefore, old.getRange().getStart()))
                        .position()));
        BiPredicate<Diagnostic, Diagnostic> samePlace =
                (old, now) -> now.getRange().getStart().equals(places.get(old));
        BiPredicate<Diagnostic, Diagnostic> sameMessage =
                (old, now) -> message(old).equals(message(now));
        for (var same : List.of(samePlace.and(sameMessage), samePlace, sameMessage)) {
            added.removeIf(now -> left.stream()
                    .filter(old -> Objects.equals(old.getCode(), now.getCode()) && same.test(old, now))
                    .findFirst()
                    .map(left::remove)
                    .isPresent());
        }
        return added;
    }

    static String message(Diagnostic diagnostic) {
        return diagnostic.getMessage() == null
                ? ""
                : diagnostic.getMessage().map(Function.identity(), MarkupContent::getValue);
    }
}
