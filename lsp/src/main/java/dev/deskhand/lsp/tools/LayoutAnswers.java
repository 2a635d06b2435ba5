package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SelectionRange;
import org.eclipse.lsp4j.SelectionRangeParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;

/** The tools about how a file divides into blocks and tokens. */
final class LayoutAnswers {
    private static final int TOKENS_PER_PAGE = 500;
    private static final int NUMBERS_PER_TOKEN = 5;

    private LayoutAnswers() {}

    static Result folds(DocumentQuery query, LspArguments.InFile args) {
        var params = new FoldingRangeRequestParams(query.id());
        Stream<String> entries = query.list(LspFeature.FOLDING_RANGES, server -> server.foldingRange(params)).stream()
                .sorted(Comparator.comparingInt(FoldingRange::getStartLine))
                .map(fold ->
                        "L" + fold.getStartLine() + "-L" + fold.getEndLine() + AnswerText.optional(" ", fold.getKind())
                                + ": " + SourceExcerpts.line(query.text(), new Position(fold.getStartLine(), 0)));
        return AnswerText.of("folding range", entries, args.page());
    }

    static Result selections(LspCall lsp, LspArguments.Selections args) {
        DocumentQuery query = lsp.open(args.filePath());
        List<Position> positions = args.positions().stream()
                .map(cursor -> PositionResolver.of(query, cursor))
                .toList();
        var params = new SelectionRangeParams(query.id(), positions);
        List<SelectionRange> found = query.list(LspFeature.SELECTION_RANGES, server -> server.selectionRange(params));
        var entries = new ArrayList<String>();
        for (int i = 0; i < Math.min(found.size(), positions.size()); i++) {
            var entry = new StringBuilder("At " + LspRanges.show(positions.get(i)) + ", from the inside out:");
            for (SelectionRange level = found.get(i); level != null; level = level.getParent()) {
                String text = AnswerText.brief(query.text().slice(level.getRange()), 60);
                entry.append("\n  " + LspRanges.show(level.getRange()) + " " + text);
            }
            entries.add(entry.toString());
        }
        return AnswerText.of("selection", entries.stream(), args.page());
    }

    static Result tokens(DocumentQuery query, LspArguments.InFile args) {
        var params = new SemanticTokensParams(query.id());
        List<Integer> data = query.ask(LspFeature.SEMANTIC_TOKENS, server -> server.semanticTokensFull(params))
                .map(SemanticTokens::getData)
                .orElse(List.of());
        List<String> rows = decode(query, data);
        if (rows.isEmpty()) {
            return AnswerText.of("semantic token", rows.stream(), args.page());
        }
        String heading = Texts.count(rows.size(), "semantic token") + ":\n"
                + AnswerText.header("Line", "Char", "Length", "Type", "Modifiers", "Text") + "\n";
        String text = heading + String.join("\n", rows);
        int offset = args.page().offset();
        int fits = TextExcerpt.of(text, offset, Integer.MAX_VALUE)
                .body()
                .lines()
                .limit(TOKENS_PER_PAGE + (offset == 0 ? heading.lines().count() : 0))
                .mapToInt(line -> Texts.length(line) + 1)
                .sum();
        var page = new LspArguments.Page(offset, Math.min(fits, args.page().maxChars()));
        return AnswerText.page(text, page).with("count", rows.size());
    }

    /** Each token gives its line and column relative to the token before it. */
    private static List<String> decode(DocumentQuery query, List<Integer> data) {
        List<String> types = query.server().legend("tokenTypes");
        List<String> modifiers = query.server().legend("tokenModifiers");
        var rows = new ArrayList<String>();
        int line = 0;
        int column = 0;
        for (int i = 0; i + NUMBERS_PER_TOKEN <= data.size(); i += NUMBERS_PER_TOKEN) {
            line += data.get(i);
            column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
            int length = data.get(i + 2);
            int type = data.get(i + 3);
            String set = BitSet.valueOf(new long[] {Integer.toUnsignedLong(data.get(i + 4))}).stream()
                    .filter(bit -> bit < modifiers.size())
                    .mapToObj(modifiers::get)
                    .collect(Collectors.joining(" "));
            String text =
                    query.text().slice(new Range(new Position(line, column), new Position(line, column + length)));
            String kind = type >= 0 && type < types.size() ? types.get(type) : String.valueOf(type);
            rows.add(AnswerText.row(line, column, length, kind, set, Texts.cut(text, 40)));
        }
        return rows;
    }
}
