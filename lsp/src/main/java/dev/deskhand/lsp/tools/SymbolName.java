package dev.deskhand.lsp.tools;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A name as a caller writes it: {@code run}, {@code Job.run}, {@code jobs::Job::run} or {@code Job/run}. */
record SymbolName(String written, List<String> parts) {
    private static final Pattern WORD = Pattern.compile("(?U)[\\w$~]+(?:-\\w+)*[?!=]?");

    static SymbolName of(String written) {
        return new SymbolName(written, words(written.replaceAll("(?<=\\w)\\(.*\\)$", "")));
    }

    static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    String last() {
        return parts.isEmpty() ? written : parts.getLast();
    }

    boolean isQualified() {
        return parts.size() > 1;
    }

    /** Whether its parts end the symbol's path. Any that are left over must name the file's module or folders. */
    boolean names(DeclaredSymbol symbol, Path file) {
        List<String> path = symbol.path();
        int shared = Math.min(parts.size(), path.size());
        return !symbol.simpleName().isEmpty()
                && shared > 0
                && parts.reversed().subList(0, shared).equals(path.reversed().subList(0, shared))
                && words(file.toString()).containsAll(parts.subList(0, parts.size() - shared));
    }

    /** Whether it leaves none of the symbol's containers out. */
    boolean spellsOut(DeclaredSymbol symbol) {
        return parts.size() >= symbol.path().size();
    }
}
