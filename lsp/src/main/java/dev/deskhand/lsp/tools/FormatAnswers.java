package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.ProjectStyle;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.layout.LineChanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.workspace.LspCall;
import dev.deskhand.lsp.workspace.ProjectFormatter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** Formatting on disk: with the project's own formatter if it has one, and else with the server's if that suits it. */
final class FormatAnswers {
    private static final int MAX_SHOWN_CHARS = 4_000;

    private final LspCall lsp;
    private final LspArguments.Formatting how;
    private final Path file;

    private FormatAnswers(LspCall lsp, String filePath, LspArguments.Formatting how) {
        this.lsp = lsp;
        this.how = how;
        file = SourceFile.locate(lsp.root(), filePath);
        lsp.takeTurn();
    }

    static Result document(LspCall lsp, LspArguments.Whole args) {
        return new FormatAnswers(lsp, args.filePath(), args.how()).format(Optional.empty());
    }

    static Result range(LspCall lsp, LspArguments.Part args) {
        var answers = new FormatAnswers(lsp, args.filePath(), args.how());
        Range range = args.span().symbol() == null
                ? PositionResolver.exact(SourceFile.read(answers.file).text(), args.span())
                : PositionResolver.around(lsp.open(args.filePath()), args.span());
        return answers.format(Optional.of(range));
    }

    private Result format(Optional<Range> range) {
        Optional<ProjectStyle> style = ProjectStyle.of(file, lsp.root());
        if (style.isPresent()) {
            SourceFile source = SourceFile.read(file);
            try {
                String formatted = new ProjectFormatter(lsp, style.get(), source).format(range);
                return write(source, formatted, style.get().program(), range.isPresent());
            } catch (Failure failure) {
                if (!how.force() || (failure.code() != Code.NOT_SUPPORTED && failure.code() != Code.POLICY_DENIED)) {
                    throw failure;
                }
            }
        }
        var formatter = new ServerFormatter(lsp.open(file.toString()));
        String formatted = formatter.format(range);
        if (how.apply() && !how.force()) {
            formatter.requireProjectsStyle(formatted);
        }
        return write(
                formatter.query().document().file(),
                formatted,
                formatter.query().server().name(),
                range.isPresent());
    }

    private Result write(SourceFile source, String formatted, String by, boolean showLines) {
        List<TextEdit> edits = List.of(new TextEdit(source.text().whole(), formatted));
        String before = source.text().content();
        String after = TextEdits.apply(source.text(), edits);
        if (after.equals(before)) {
            return Result.of(Character.toUpperCase(by.charAt(0)) + by.substring(1) + " proposed no change to "
                            + lsp.name(file) + ".")
                    .with("applied", false);
        } else if (!how.apply()) {
            return AnswerText.preview(
                    "Preview of " + lsp.name(file) + " formatted with " + by
                            + "; nothing is written without apply: true.",
                    new LineChanges(before, after));
        }
        EditPlan plan = lsp.rewrite(source, edits);
        List<String> old = before.lines().toList();
        List<String> lines = after.lines().toList();
        int first = commonStart(old, lines);
        int sameAtEnd = commonStart(old.reversed(), lines.reversed());
        int end = lines.size() - Math.min(sameAtEnd, Math.min(old.size(), lines.size()) - first);
        Result result = Result.of("Formatted " + lsp.name(file) + " with " + by
                        + (end > first ? ": lines " + first + " to " + (end - 1) + " changed." : "."))
                .with("applied", true)
                .with("files", EditReport.files(List.of(plan)));
        if (!showLines || end == first) {
            return result;
        }
        TextExcerpt shown = TextExcerpt.of(String.join("\n", lines.subList(first, end)), 0, MAX_SHOWN_CHARS);
        return result.plusLine(Texts.fenced("", shown.body())).omitting(shown.rest("read the file"));
    }

    private static int commonStart(List<String> a, List<String> b) {
        int at = Arrays.mismatch(a.toArray(), b.toArray());
        return at < 0 ? a.size() : at;
    }
}
