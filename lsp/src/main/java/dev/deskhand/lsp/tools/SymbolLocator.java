package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.Range;

/** Finds the place in a file that a symbol's name stands for. It never picks between different symbols. */
final class SymbolLocator {
    private static final Pattern QUALIFIER = Pattern.compile("::|->|[.#:]");
    private static final Pattern COMMENT = Pattern.compile("^\\s*(\\*\\s|--|#\\s)|\\s#\\s|(^|\\s)//|/\\*(?!.*\\*/)");
    /** Where a dollar sign before a name is not part of it. */
    private static final Set<String> WITH_SIGILS = Set.of("sh", "bash", "zsh", "ksh", "php", "pl", "ps1", "kt", "kts");

    private static final int MAX_PROBES = 12;
    private static final int MAX_LISTED = 8;

    private final DocumentQuery query;
    private final SourceText text;
    private final String symbol;
    private final List<String> parts;
    private final List<Range> occurrences;

    SymbolLocator(DocumentQuery query, String symbol) {
        this.query = query;
        this.symbol = symbol;
        text = query.text();
        List<String> split = List.of(QUALIFIER.split(symbol.replaceAll("\\(\\)$", ""), -1));
        parts = split.getLast().isEmpty() ? List.of(symbol) : split;
        boolean sigils = hasSigils(query.document().path());
        occurrences = text.occurrences(parts.getLast()).stream()
                .filter(range -> sigils || !before(range).endsWith("$"))
                .toList();
    }

    static boolean hasSigils(Path file) {
        return WITH_SIGILS.contains(LanguageServerSpec.extensionOf(file));
    }

    /** The name's range: on the line if one is given, else its declaration, else its first use. */
    Range find(LspArguments.Cursor cursor) {
        if (cursor.line() != null) {
            List<Range> onLine = onLine(cursor.line());
            return cursor.character() == null ? single(onLine) : nearest(onLine, cursor.character());
        }
        List<Range> declared = declarations().stream().map(this::nameOf).toList();
        return single(declared.isEmpty() ? anywhere() : declared);
    }

    /** Where it is first used rather than declared, for questions about a call or an unfinished name. */
    Range findUse(LspArguments.Cursor cursor) {
        if (cursor.line() != null) {
            return onLine(cursor.line()).getFirst();
        }
        List<Range> declared = declarations().stream().map(this::nameOf).toList();
        List<Range> uses = prefer(anywhere(), range -> !declared.contains(range));
        return prefer(uses, range -> after(range).stripLeading().startsWith("("))
                .getFirst();
    }

    /** The whole declaration whose name is here; failing that, the line. */
    Range extent(Range name) {
        return declarations().stream()
                .filter(declared -> nameOf(declared).equals(name))
                .map(DeclaredSymbol::whole)
                .findFirst()
                .orElseGet(() -> PositionResolver.lines(
                        text, name.getStart().getLine(), name.getEnd().getLine()));
    }

    private List<DeclaredSymbol> declarations() {
        if (!query.server().offers(LspFeature.DOCUMENT_SYMBOLS)) {
            return List.of();
        }
        return DeclaredSymbol.of(query).stream()
                .filter(declared -> new SourceText(DeclaredSymbol.bare(declared.title())).mentions(parts.getLast()))
                .filter(declared -> parts.stream().allMatch(part -> part.isEmpty() || declared.mentions(part)))
                .filter(declared -> occurrences.stream().anyMatch(range -> LspRanges.meet(range, declared.name())))
                .toList();
    }

    private Range nameOf(DeclaredSymbol declared) {
        return occurrences.stream()
                .filter(range -> LspRanges.meet(range, declared.name()))
                .findFirst()
                .orElseThrow();
    }

    private List<Range> anywhere() {
        List<Range> found = occurrences.stream().filter(this::qualified).toList();
        if (found.isEmpty()) {
            throw notFound(
                    "in " + query.lsp().name(query.document().path()),
                    occurrences.isEmpty()
                            ? "check the name with lsp_document_symbols"
                            : "give its last part alone, which is at " + list(occurrences));
        }
        return prefer(found, this::looksLikeCode);
    }

    private List<Range> onLine(int line) {
        List<Range> found = occurrences.stream()
                .filter(range -> range.getStart().getLine() == line)
                .toList();
        if (occurrences.isEmpty()) {
            return anywhere();
        } else if (found.isEmpty()) {
            List<Range> near = occurrences.stream()
                    .sorted(Comparator.comparingInt(
                            range -> Math.abs(range.getStart().getLine() - line)))
                    .toList();
            throw notFound("on line " + line + " (lines count from 0)", "it is at " + list(near));
        }
        return prefer(prefer(found, this::qualified), this::looksLikeCode);
    }

    /** The first candidate, if the server takes them all for one symbol. What it takes for none is passed over. */
    private Range single(List<Range> candidates) {
        if (candidates.size() == 1) {
            return candidates.getFirst();
        } else if (!query.server().offers(LspFeature.HIGHLIGHTS)) {
            throw ambiguous(candidates);
        }
        var meanings = new ArrayList<Range>();
        var left = new ArrayDeque<>(candidates);
        for (int probes = 0; !left.isEmpty() && probes < MAX_PROBES; probes++) {
            Range candidate = left.remove();
            var params = new DocumentHighlightParams(query.id(), candidate.getStart());
            var same = query.ask(LspFeature.HIGHLIGHTS, server -> server.documentHighlight(params))
                    .orElse(List.of());
            if (!same.isEmpty()) {
                meanings.add(candidate);
                left.removeIf(other -> same.stream().anyMatch(use -> LspRanges.meet(use.getRange(), other)));
            }
        }
        meanings.addAll(left);
        if (meanings.size() != 1) {
            throw ambiguous(meanings.isEmpty() ? candidates : meanings);
        }
        return meanings.getFirst();
    }

    private static Range nearest(List<Range> candidates, int character) {
        return Collections.min(
                candidates,
                Comparator.comparingInt(range -> Math.max(
                        range.getStart().getCharacter() - character,
                        character - range.getEnd().getCharacter())));
    }

    private boolean qualified(Range range) {
        return parts.size() == 1
                || before(range).replaceAll("\\??(::|->|[.#:])$", "").endsWith(parts.get(parts.size() - 2));
    }

    /** A guess that only chooses among occurrences: outside a comment, and after no open quote. */
    private boolean looksLikeCode(Range range) {
        String before = before(range);
        return !COMMENT.matcher(before).find()
                && "\"'"
                        .chars()
                        .allMatch(
                                quote -> before.chars().filter(c -> c == quote).count() % 2 == 0);
    }

    private String before(Range range) {
        int end = range.getStart().getCharacter();
        return text.line(range.getStart().getLine()).substring(Math.max(0, end - 500), end);
    }

    private String after(Range range) {
        return text.line(range.getEnd().getLine()).substring(range.getEnd().getCharacter());
    }

    private static List<Range> prefer(List<Range> candidates, Predicate<Range> better) {
        List<Range> chosen = candidates.stream().filter(better).toList();
        return chosen.isEmpty() ? candidates : chosen;
    }

    private Failure notFound(String where, String nextStep) {
        return new Failure(Code.SYMBOL_NOT_FOUND, Texts.quote(symbol, 100) + " is not " + where, nextStep);
    }

    private Failure ambiguous(List<Range> meanings) {
        return new Failure(
                Code.AMBIGUOUS_TARGET,
                Texts.quote(symbol) + " could mean several things: " + list(meanings),
                "add the line, and the character if they share a line");
    }

    private String list(List<Range> ranges) {
        return ranges.stream()
                .limit(MAX_LISTED)
                .map(Range::getStart)
                .map(start -> LspRanges.show(start) + " `" + Texts.cut(SourceExcerpts.line(text, start), 80) + "`")
                .collect(Collectors.joining(", "));
    }
}
