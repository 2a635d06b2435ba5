package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.Style;
import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.server.Document;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
import dev.deskhand.lsp.workspace.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Formatting on disk. */
final class FormatAnswers {
    private static final int MAX_SHOWN_CHARS = 4_000;

    private FormatAnswers() {}

    static Result document(Desk desk, Args.Whole args) {
        Writer writer = desk.write(args.filePath());
        Visit visit = writer.visit();
        FormattingOptions options = Style.of(visit.document().path());
        var params = new DocumentFormattingParams(visit.id(), options);
        List<TextEdit> edits = copy(visit.ask(Feature.FORMATTING, server -> server.formatting(params)));
        return write(writer, Style.finish(visit.text(), edits, options), false);
    }

    static Result range(Desk desk, Args.Part args) {
        Writer writer = desk.write(args.filePath());
        Visit visit = writer.visit();
        var params = new DocumentRangeFormattingParams(
                visit.id(), Style.of(visit.document().path()), Places.around(visit, args.span()));
        return write(writer, copy(visit.ask(Feature.RANGE_FORMATTING, server -> server.rangeFormatting(params))), true);
    }

    private static List<TextEdit> copy(Optional<List<? extends TextEdit>> answer) {
        return answer.<List<TextEdit>>map(List::copyOf).orElse(List.of());
    }

    private static Result write(Writer writer, List<TextEdit> edits, boolean showLines) {
        Document document = writer.visit().document();
        EditPlan plan = writer.plan(() -> Optional.of(new WorkspaceEdit(Map.of(document.uri(), edits))))
                .orElseThrow();
        if (plan.changed().isEmpty()) {
            return Result.of(writer.visit().server().name().replaceFirst("t", "T") + " proposed no change to "
                            + document.uri() + ".")
                    .with("applied", false);
        }
        writer.commit(plan);

        List<String> before = document.text().content().lines().toList();
        List<String> after = TextEdits.apply(document.text(), edits).lines().toList();
        int first = 0;
        while (first < Math.min(before.size(), after.size())
                && before.get(first).equals(after.get(first))) {
            first++;
        }
        int end = after.size();
        for (int old = before.size();
                Math.min(old, end) > first && before.get(old - 1).equals(after.get(end - 1));
                old--) {
            end--;
        }
        Result result = Result.of("Formatted " + document.uri() + ": " + Listing.count(edits.size(), "edit")
                        + (end > first ? ", lines " + first + " to " + (end - 1) + " changed." : "."))
                .with("applied", true)
                .with("files", EditReport.files(List.of(plan)));
        return showLines && end > first
                ? result.plusLine(Listing.fenced(
                        "", Texts.cut(String.join("\n", after.subList(first, end)), MAX_SHOWN_CHARS)))
                : result;
    }
}
