package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.FormattingStyle;
import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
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

    static Result document(LspCall lsp, LspArguments.Whole args) {
        EditWriter writer = lsp.write(args.filePath());
        DocumentQuery query = writer.query();
        FormattingOptions options = FormattingStyle.of(query.document().path());
        var params = new DocumentFormattingParams(query.id(), options);
        List<TextEdit> edits = copy(query.ask(LspFeature.FORMATTING, server -> server.formatting(params)));
        return write(writer, FormattingStyle.finish(query.text(), edits, options), false);
    }

    static Result range(LspCall lsp, LspArguments.Part args) {
        EditWriter writer = lsp.write(args.filePath());
        DocumentQuery query = writer.query();
        var params = new DocumentRangeFormattingParams(
                query.id(), FormattingStyle.of(query.document().path()), PositionResolver.around(query, args.span()));
        return write(
                writer, copy(query.ask(LspFeature.RANGE_FORMATTING, server -> server.rangeFormatting(params))), true);
    }

    private static List<TextEdit> copy(Optional<List<? extends TextEdit>> answer) {
        return answer.<List<TextEdit>>map(List::copyOf).orElse(List.of());
    }

    private static Result write(EditWriter writer, List<TextEdit> edits, boolean showLines) {
        OpenDocument document = writer.query().document();
        EditPlan plan = writer.plan(() -> Optional.of(new WorkspaceEdit(Map.of(document.uri(), edits))))
                .orElseThrow();
        if (plan.changed().isEmpty()) {
            return Result.of(writer.query().server().name().replaceFirst("t", "T") + " proposed no change to "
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
        Result result = Result.of("Formatted " + document.uri() + ": " + AnswerText.count(edits.size(), "edit")
                        + (end > first ? ", lines " + first + " to " + (end - 1) + " changed." : "."))
                .with("applied", true)
                .with("files", EditReport.files(List.of(plan)));
        return showLines && end > first
                ? result.plusLine(Texts.fenced(
                        "", Texts.cut(String.join("\n", after.subList(first, end)), MAX_SHOWN_CHARS)))
                : result;
    }
}
