package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.edit.FormattingStyle;
import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.layout.Indentation;
import dev.deskhand.lsp.layout.LineChanges;
import dev.deskhand.lsp.layout.PartialFormatting;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.EditorConfigRules;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.source.ToolConfigFile;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** The formatter that is built into a file's server. */
record ServerFormatter(DocumentQuery query) {
    /** These have one style, or read the project's own. */
    private static final Set<String> CANONICAL = Set.of("go", "rs");

    private static final int FEW_LINES = 10;
    private static final int MAX_COMPARED = 3;
    private static final int MAX_SHOWN_CHARS = 600;

    /** The file's text when formatted; with {@code range}, only there. */
    String format(Optional<Range> range) {
        SourceText text = query.text();
        FormattingOptions options = options();
        if (!query.server().offers(LspFeature.FORMATTING) && !query.server().offers(LspFeature.RANGE_FORMATTING)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    query.server().name() + " does not offer formatting, and the project configures no formatter",
                    "run a formatter yourself, or configure one, as with [tool.ruff] for Python");
        } else if (range.isPresent() && query.server().offers(LspFeature.RANGE_FORMATTING)) {
            var params = new DocumentRangeFormattingParams(query.id(), options, range.get());
            return TextEdits.apply(
                    text,
                    query.ask(LspFeature.RANGE_FORMATTING, server -> server.rangeFormatting(params))
                            .orElse(List.of()));
        }
        var params = new DocumentFormattingParams(query.id(), options);
        List<TextEdit> edits = List.copyOf(query.ask(LspFeature.FORMATTING, server -> server.formatting(params))
                .orElse(List.of()));
        String whole = TextEdits.apply(text, FormattingStyle.finish(text, edits, options));
        return range.map(lines -> PartialFormatting.within(
                        text.content(),
                        whole,
                        lines.getStart().getLine(),
                        lines.getEnd().getLine()))
                .orElse(whole);
    }

    /** Refuses more than a small change if the server would rewrite the file's neighbours too, whose style is the project's. */
    void requireProjectsStyle(String formatted) {
        Path file = query.document().path();
        String extension = LanguageServerSpec.extensionOf(file);
        var changes = new LineChanges(query.text().content(), formatted);
        // clangd takes no indentation from us, so even a few of its lines would stand out.
        boolean clangd = query.server().spec().program().contains("clangd");
        if (changes.rewritten() <= (clangd ? 0 : FEW_LINES)
                || CANONICAL.contains(extension)
                || (clangd && hasClangStyle(file))) {
            return;
        }
        List<Path> neighbours = query.lsp().sources().stream()
                .filter(other -> !other.equals(file)
                        && LanguageServerSpec.extensionOf(other).equals(extension)
                        && other.toFile().length() > 500)
                .sorted(Comparator.comparingInt(
                                (Path other) -> file.relativize(other).getNameCount())
                        .thenComparing(Comparator.naturalOrder()))
                .limit(MAX_COMPARED)
                .toList();
        if (neighbours.stream().filter(this::wouldRewrite).count() * 2 > neighbours.size()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the project configures no formatter, and the style of "
                            + query.server().name() + " is not that of its other files;"
                            + " it would rewrite " + changes.rewritten() + " lines, beginning:\n"
                            + Texts.fenced("diff", Texts.cut(changes.toString(), MAX_SHOWN_CHARS)) + "\n",
                    "nothing was written; lay out what you changed by hand, or repeat with force: true");
        }
    }

    private boolean wouldRewrite(Path other) {
        var formatter = new ServerFormatter(query.lsp().open(other.toString()));
        SourceText text = formatter.query.text();
        return new LineChanges(text.content(), formatter.format(Optional.empty())).rewritten() * 20 > text.lineCount();
    }

    private static boolean hasClangStyle(Path file) {
        return ToolConfigFile.ancestors(file)
                .anyMatch(path -> Files.exists(path.resolveSibling(".clang-format"))
                        || Files.exists(path.resolveSibling("_clang-format")));
    }

    /** Where no {@code .editorconfig} sets the indentation, the file keeps its own. */
    private FormattingOptions options() {
        Path file = query.document().path();
        FormattingOptions options = FormattingStyle.of(file);
        if (Collections.disjoint(
                EditorConfigRules.of(file).keySet(), Set.of("indent_style", "indent_size", "tab_width"))) {
            Indentation.stepIn(query.text().content()).ifPresent(step -> {
                options.setInsertSpaces(!step.equals("\t"));
                options.setTabSize(step.equals("\t") ? 4 : step.length());
            });
        }
        return options;
    }
}
