package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.EditStep;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.EditVerdict;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextEdit;

/** Describes edits, planned or written. */
record EditReport(LspCall lsp, List<EditPlan> plans) {
    private static final int MAX_TEXT_CHARS = 300;

    static List<String> files(List<EditPlan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.changed().stream())
                .map(Path::toString)
                .distinct()
                .toList();
    }

    /** What the writer wrote, and what its checks found. */
    static Result written(String what, EditWriter writer, int maxChars) {
        var report = new EditReport(writer.query().lsp(), writer.written());
        return report.written(what, writer.verdict().map(EditVerdict::summary).orElse(""), report.details(), maxChars);
    }

    /** It cannot be asked for again, so a long account is cut rather than paged. {@code remarks} are never cut. */
    Result written(String what, String remarks, String details, int maxChars) {
        TextExcerpt shown = TextExcerpt.of(details, 0, maxChars);
        return Result.of(lines(what + ": wrote " + totals() + ".", remarks, shown.body()))
                .omitting(shown.rest(""))
                .with("applied", true)
                .with("files", files(plans));
    }

    Result preview(String remarks, LspArguments.Page page) {
        String heading = "Preview of " + totals() + "; nothing is written without apply: true.";
        return AnswerText.page(lines(heading, remarks, details()), page)
                .with("applied", false)
                .with("files", files(plans));
    }

    String details() {
        return steps().map(this::describe).collect(Collectors.joining("\n"));
    }

    String detailsOfMove() {
        return steps().filter(step -> !(step instanceof EditStep.Renamed))
                .map(this::describe)
                .collect(Collectors.joining("\n"));
    }

    /** A file in which only the name changed takes one line, with the lines that it was on. */
    String detailsOfRename(String from, String to) {
        return steps().map(step -> step instanceof EditStep.Edited(Path file, SourceText before, List<TextEdit> edits)
                                && edits.stream()
                                        .allMatch(edit ->
                                                before.slice(edit.getRange()).equals(from)
                                                        && to.equals(edit.getNewText()))
                        ? edits.stream()
                                .map(edit -> " L" + edit.getRange().getStart().getLine())
                                .distinct()
                                .collect(Collectors.joining("", lsp.name(file), ""))
                        : describe(step))
                .collect(Collectors.joining("\n"));
    }

    /** Those that are not empty, one below the other. */
    static String lines(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** Such as "3 edits in 2 files". */
    private String totals() {
        long edits = steps().mapToLong(step ->
                        step instanceof EditStep.Edited edited ? edited.edits().size() : 1)
                .sum();
        long files = plans.stream()
                .flatMap(plan -> plan.changed().stream().map(plan::follow))
                .distinct()
                .count();
        return Texts.count(edits, "edit") + " in " + Texts.count(files, "file");
    }

    private Stream<EditStep> steps() {
        return plans.stream().flatMap(plan -> plan.steps().stream());
    }

    private String describe(EditStep step) {
        return switch (step) {
            case EditStep.Created(Path file) -> "create " + lsp.name(file);
            case EditStep.Deleted(Path file) -> "delete " + lsp.name(file);
            case EditStep.Renamed(Path from, Path to) -> "rename " + lsp.name(from) + " → " + lsp.name(to);
            case EditStep.Edited(Path file, SourceText before, List<TextEdit> edits) ->
                edits.stream()
                        .map(edit -> "\n  " + LspRanges.show(edit.getRange()) + " "
                                + Texts.quote(before.slice(edit.getRange()), MAX_TEXT_CHARS) + " → "
                                + Texts.quote(Objects.toString(edit.getNewText(), ""), MAX_TEXT_CHARS))
                        .collect(Collectors.joining("", lsp.name(file), ""));
        };
    }
}
