package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.TextExcerpt;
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
import java.util.Arrays;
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
        var edits = query.ask(LspFeature.FORMATTING, server -> server.formatting(params));
        return write(
                writer, FormattingStyle.finish(query.text(), List.copyOf(edits.orElse(List.of())), options), false);
    }

    static Result range(LspCall lsp, LspArguments.Part args) {
        EditWriter writer = lsp.write(args.filePath());
        DocumentQuery query = writer.query();
        var params = new DocumentRangeFormattingParams(
                query.id(), FormattingStyle.of(query.document().path()), PositionResolver.around(query, args.span()));
        var edits = query.ask(LspFeature.RANGE_FORMATTING, server -> server.rangeFormatting(params));
        return write(writer, List.copyOf(edits.orElse(List.of())), true);
    }

    private static Result write(EditWriter writer, List<TextEdit> edits, boolean showLines) {
        OpenDocument document = writer.query().document();
        EditPlan plan = writer.plan(() -> Optional.of(new WorkspaceEdit(Map.of(document.uri(), edits))))
                .orElseThrow();
        if (plan.changed().isEmpty()) {
            return Result.of("The " + writer.query().server().spec().id() + " server proposed no change to "
                            + writer.query().lsp().name(document.path()) + ".")
                    .with("applied", false);
        }
        writer.commit(plan);

        List<String> before = document.text().content().lines().toList();
        List<String> after = TextEdits.apply(document.text(), edits).lines().toList();
        int first = commonStart(before, after);
        int sameAtEnd = commonStart(before.reversed(), after.reversed());
        int end = after.size() - Math.min(sameAtEnd, Math.min(before.size(), after.size()) - first);
        Result result = Result.of("Formatted " + writer.query().lsp().name(document.path()) + ": "
                        + Texts.count(edits.size(), "edit")
                        + (end > first ? ", lines " + first + " to " + (end - 1) + " changed." : "."))
                .with("applied", true)
                .with("files", EditReport.files(List.of(plan)));
        if (!showLines || end == first) {
            return result;
        }
        TextExcerpt shown = TextExcerpt.of(String.join("\n", after.subList(first, end)), 0, MAX_SHOWN_CHARS);
        return result.plusLine(Texts.fenced("", shown.body())).omitting(shown.rest("read the file"));
    }

    private static int commonStart(List<String> a, List<String> b) {
        int at = Arrays.mismatch(a.toArray(), b.toArray());
        return at < 0 ? a.size() : at;
    }
}
