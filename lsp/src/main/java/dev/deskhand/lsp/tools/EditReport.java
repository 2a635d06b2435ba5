package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.EditStep;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.TextEdit;

/** Describes edits, planned or written. */
final class EditReport {
    private static final int MAX_TEXT_CHARS = 300;

    private EditReport() {}

    /** Such as "3 edits in 2 files". */
    static String totals(List<EditPlan> plans) {
        List<EditStep> steps = steps(plans);
        long edits = steps.stream()
                .mapToLong(step ->
                        step instanceof EditStep.Edited edited ? edited.edits().size() : 1)
                .sum();
        return Texts.count(edits, "edit") + " in " + Texts.count(files(plans).size(), "file");
    }

    static List<String> files(List<EditPlan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.changed().stream())
                .map(Path::toString)
                .distinct()
                .toList();
    }

    static String details(List<EditPlan> plans) {
        return steps(plans).stream().map(EditReport::describe).collect(Collectors.joining("\n"));
    }

    /** What was written. It cannot be asked for again, so a long account is cut rather than paged. */
    static Result written(String what, List<EditPlan> plans, int maxChars) {
        return written(what, plans, details(plans), maxChars);
    }

    /** A written rename. A file in which only the name changed takes one line, with the lines that it was on. */
    static Result renamed(String from, String to, EditPlan plan, int maxChars) {
        String details = plan.steps().stream()
                .map(step -> step instanceof EditStep.Edited(Path file, SourceText before, List<TextEdit> edits)
                                && edits.stream()
                                        .allMatch(edit ->
                                                before.slice(edit.getRange()).equals(from)
                                                        && to.equals(edit.getNewText()))
                        ? edits.stream()
                                .map(edit -> " L" + edit.getRange().getStart().getLine())
                                .distinct()
                                .collect(Collectors.joining("", FileUri.of(file), ""))
                        : describe(step))
                .collect(Collectors.joining("\n"));
        return written("Renamed " + from + " to " + to, List.of(plan), details, maxChars);
    }

    private static Result written(String what, List<EditPlan> plans, String details, int maxChars) {
        TextExcerpt shown = TextExcerpt.of(details, 0, maxChars);
        return Result.of(what + ": wrote " + totals(plans) + ".\n" + shown.body())
                .omitting(shown.rest(""))
                .with("applied", true)
                .with("files", files(plans));
    }

    private static List<EditStep> steps(List<EditPlan> plans) {
        return plans.stream().flatMap(plan -> plan.steps().stream()).toList();
    }

    private static String describe(EditStep step) {
        return switch (step) {
            case EditStep.Created(Path file) -> "create " + FileUri.of(file);
            case EditStep.Deleted(Path file) -> "delete " + FileUri.of(file);
            case EditStep.Renamed(Path from, Path to) -> "rename " + FileUri.of(from) + " → " + FileUri.of(to);
            case EditStep.Edited(Path file, SourceText before, List<TextEdit> edits) ->
                edits.stream()
                        .map(edit -> "\n  " + LspRanges.show(edit.getRange()) + " "
                                + Texts.quote(before.slice(edit.getRange()), MAX_TEXT_CHARS) + " → "
                                + Texts.quote(Objects.toString(edit.getNewText(), ""), MAX_TEXT_CHARS))
                        .collect(Collectors.joining("", FileUri.of(file), ""));
        };
    }
}
