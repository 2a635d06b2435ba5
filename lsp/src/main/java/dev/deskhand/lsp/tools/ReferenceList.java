package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Prints references file by file, each line once, below the symbol that it is in. */
final class ReferenceList {
    /** Naming the symbols takes a request for each file. */
    private static final int MAX_OUTLINED = 60;

    private final LspCall lsp;
    private final FileOutlines outlines;
    private final SourceExcerpts sources;
    private final String name;
    private final int context;

    ReferenceList(LspCall lsp, FileOutlines outlines, String name, int context) {
        this.lsp = lsp;
        this.outlines = outlines;
        this.name = name;
        this.context = context;
        sources = new SourceExcerpts(lsp);
    }

    /** In a fixed order, so that the pages of a long list fit together. */
    Result show(List<Location> references, String remarks, LspArguments.Page page) {
        var byFile = new TreeMap<String, SortedSet<Position>>();
        references.stream()
                .filter(use -> SourceExcerpts.exists(use.getUri()))
                .forEach(use -> byFile.computeIfAbsent(use.getUri(), _ -> new TreeSet<>(LspRanges.ORDER))
                        .add(use.getRange().getStart()));
        int count = byFile.values().stream().mapToInt(Set::size).sum();
        var text = new StringBuilder(
                count == 0
                        ? "No references found."
                        : Texts.count(count, "reference") + " in " + Texts.count(byFile.size(), "file") + ":");
        int number = 0;
        for (var file : byFile.entrySet()) {
            text.append('\n').append(lsp.name(file.getKey()));
            append(text, file.getKey(), file.getValue(), number++ < MAX_OUTLINED);
        }
        return AnswerText.page(EditReport.lines(text.toString(), remarks), page).with("count", count);
    }

    private void append(StringBuilder into, String uri, SortedSet<Position> positions, boolean outlined) {
        var byLine = new TreeMap<Integer, List<Position>>();
        positions.forEach(at ->
                byLine.computeIfAbsent(at.getLine(), _ -> new ArrayList<>()).add(at));
        Optional<SourceText> text = sources.textOf(uri);
        for (List<Position> onLine : byLine.values()) {
            Position first = onLine.getFirst();
            into.append("\n  ").append(LspRanges.show(first));
            onLine.stream().skip(1).forEach(at -> into.append(',').append(at.getCharacter()));
            if (outlined && text.isPresent()) {
                FileUri.toPath(uri).ifPresent(file -> into.append(AnswerText.optional(" in ", enclosing(file, first))));
            }
            text.ifPresent(found -> into.append(
                    context == 0
                            ? ": " + SourceExcerpts.line(found, first)
                            : SourceExcerpts.withContext(found, first, context)));
        }
    }

    /** Local variables and nameless callbacks say little about where one is. */
    private String enclosing(Path file, Position at) {
        return outlines.around(new SourcePlace(file, at), name).stream()
                .filter(symbol ->
                        symbol.depth() == 0 || !Set.of("Variable", "Constant").contains(symbol.kind()))
                .map(symbol -> Texts.cut(DeclaredSymbol.bare(symbol.title()), 60))
                .filter(title -> !title.startsWith("<"))
                .collect(Collectors.joining("."));
    }
}
