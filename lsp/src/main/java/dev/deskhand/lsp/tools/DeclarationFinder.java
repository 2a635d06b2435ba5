package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.layout.PythonDefinitions;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a name is declared, without being told the file. The text says which files to look at, and their outlines
 * decide, so it also finds what a server's own search leaves out, such as another package or the tests.
 */
final class DeclarationFinder {
    private static final int MAX_OPENED = 40;
    private static final int MAX_LISTED = 8;
    private static final String KEYWORDS =
            "def|class|function\\*?|func|fn|fun|interface|type|enum|struct|union|trait|record|object|namespace|module|mod|define|macro_rules!";
    /** What stands before and after a name on a line that surely declares it, and on one that may. */
    private static final List<String> SURE = List.of(
            "(.*\\W)?(" + KEYWORDS + ")\\s+(\\(.*\\)\\s*|\\w+[.:])?NAME.*",
            "(export\\s+|pub\\S*\\s+)?(const|let|var|val|static|local)\\s+NAME.*",
            "NAME\\s*[:=].*",
            "\\w[\\w\\s*&:<>,()]*NAME\\s*\\([^;]*",
            "(?!\\s*(return|await|if|else|new|throw)\\b)[\\w\\s*&:<>,\\[\\]#?]*NAME\\s*(<.*>)?\\(.*\\).*\\{.*");

    private static final List<String> POSSIBLE =
            List.of("(?!\\s*(import|from|return|use)\\b)(\\s*self\\.|[^=(\"'.]*)NAME.*");

    private final LspCall lsp;
    private final SymbolName name;

    DeclarationFinder(LspCall lsp, SymbolName name) {
        this.lsp = lsp;
        this.name = name;
    }

    /**
     * The one declaration that is meant. It never picks between equals.
     *
     * @param joined whether a script's overloads, or a getter and its setter, count as one where they follow each other
     */
    static FoundDeclaration single(
            LspCall lsp, String symbol, @Nullable String filePath, @Nullable Integer line, boolean joined) {
        var finder = new DeclarationFinder(lsp, SymbolName.of(symbol));
        List<FoundDeclaration> found = filePath == null ? finder.anywhere() : finder.in(lsp.open(filePath));
        List<FoundDeclaration> meant = line == null ? finder.likeliest(found) : innermost(found, line);
        meant = joined && meant.size() > 1
                ? FoundDeclaration.join(meant).map(List::of).orElse(meant)
                : meant;
        if (meant.size() == 1 && (filePath != null || lsp.omissions().isEmpty())) {
            return meant.getFirst();
        } else if (meant.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET,
                    Texts.quote(symbol, 100) + " could mean " + list(meant),
                    "add filePath and line, or qualify the name");
        } else if (!lsp.omissions().isEmpty()) {
            throw new Failure(
                    Code.INDEX_INCOMPLETE,
                    "not every file could be searched for " + Texts.quote(symbol, 100) + ": " + lsp.omitted(),
                    "add filePath" + (meant.isEmpty() ? "" : "; one is " + list(meant)));
        }
        List<FoundDeclaration> near = found.isEmpty() ? finder.namesakes() : found;
        throw new Failure(
                Code.SYMBOL_NOT_FOUND,
                Texts.quote(symbol, 100) + " is not declared " + (line != null ? "on line " + line + " " : "") + "in "
                        + (filePath == null ? "this workspace" : Texts.quote(filePath, 200)),
                near.isEmpty() ? "check the name with lsp_workspace_symbols" : "there is " + list(near));
    }

    /** Where the text shows no declaration, the servers' own search has the last word. */
    private List<FoundDeclaration> anywhere() {
        List<FoundDeclaration> found = everywhere(Set.of());
        return found.isEmpty() && !lsp.mentions().of(name.last()).isEmpty()
                ? everywhere(
                        WorkspaceSymbolSearch.filesDeclaring(name, new WorkspaceSymbolSearch(lsp, name.last()).run()))
                : found;
    }

    /** A C function and its prototype, a typedef and its struct, or a class and its constructor are one thing to a person. */
    private List<FoundDeclaration> likeliest(List<FoundDeclaration> found) {
        List<FoundDeclaration> outer = distinct(found).stream()
                .filter(any -> found.stream().noneMatch(other -> holds(other, any) && !holds(any, other)))
                .toList();
        List<FoundDeclaration> named =
                prefer(prefer(outer, any -> !any.symbol().isLocal()), any -> name.spellsOut(any.symbol()));
        return prefer(named, any -> !any.isPrototype());
    }

    private static List<FoundDeclaration> innermost(List<FoundDeclaration> found, int line) {
        List<FoundDeclaration> around =
                distinct(found).stream().filter(any -> spans(any, line)).toList();
        return around.stream()
                .filter(any -> around.stream().noneMatch(other -> holds(any, other) && !holds(other, any)))
                .toList();
    }

    private static List<FoundDeclaration> distinct(List<FoundDeclaration> found) {
        var byPlace = new LinkedHashMap<List<Object>, FoundDeclaration>();
        found.forEach(any -> byPlace.putIfAbsent(List.of(any.file(), any.extent()), any));
        return List.copyOf(byPlace.values());
    }

    /** {@code named} are files in which a server's own search found the name. */
    List<FoundDeclaration> everywhere(Set<Path> named) {
        lsp.refreshFiles();
        var files = new TreeMap<>(lsp.mentions().of(name.last()));
        files.entrySet()
                .removeIf(file -> lsp.known().taking(file.getKey()).isEmpty()
                        || !name.parts().stream()
                                .allMatch(part -> file.getValue().mentions(part)
                                        || file.getKey().toString().contains(part)));
        var sure = new TreeSet<>(matching(files, SURE));
        named.stream().filter(files::containsKey).forEach(sure::add);
        List<FoundDeclaration> found = inFiles(sure);
        files.keySet().removeAll(sure);
        List<Path> possible = matching(files, POSSIBLE);
        boolean settled = found.stream().anyMatch(any -> !any.symbol().isLocal());
        return prefer(
                distinct(
                        settled
                                ? found
                                : Stream.concat(found.stream(), inFiles(possible).stream())
                                        .toList()),
                any -> !any.symbol().isLocal());
    }

    List<FoundDeclaration> in(DocumentQuery query) {
        Path file = query.document().path();
        List<DeclaredSymbol> listed = DeclaredSymbol.of(query).stream()
                .filter(symbol -> name.names(symbol, file))
                .flatMap(symbol -> withUnlisted(query, symbol))
                .toList();
        // In Shop.java, Shop.Shop is the constructor, not the class under its file's name.
        List<DeclaredSymbol> nearest =
                prefer(listed, symbol -> symbol.path().size() >= name.parts().size());
        return (listed.isEmpty() ? macros(query.text()) : nearest.stream())
                .map(symbol -> FoundDeclaration.of(query, symbol))
                .toList();
    }

    /** The declarations of a qualified name's last part, one of which a class may inherit. */
    List<FoundDeclaration> namesakes() {
        return name.isQualified()
                ? new DeclarationFinder(lsp, SymbolName.of(name.last())).everywhere(Set.of())
                : List.of();
    }

    static String list(List<FoundDeclaration> found) {
        return found.stream().limit(MAX_LISTED).map(FoundDeclaration::place).collect(Collectors.joining(", "))
                + (found.size() > MAX_LISTED ? " and " + (found.size() - MAX_LISTED) + " more" : "");
    }

    private List<FoundDeclaration> inFiles(Collection<Path> files) {
        if (files.size() > MAX_OPENED) {
            lsp.omit(Omission.unread(
                    (files.size() - MAX_OPENED) + " more files that may declare " + name.last(),
                    "qualify the name, or add filePath"));
        }
        var found = new ArrayList<FoundDeclaration>();
        for (Path file : files.stream().limit(MAX_OPENED).toList()) {
            try {
                found.addAll(in(lsp.open(file.toString())));
            } catch (Failure failure) {
                lsp.omit(failure);
            }
        }
        return found;
    }

    private List<Path> matching(Map<Path, SourceText> files, List<String> shapes) {
        String word = "(?<![\\w$])" + Pattern.quote(name.last()) + "(?![\\w$])";
        Pattern shape = Pattern.compile(String.join("|", shapes).replace("NAME", word));
        return files.entrySet().stream()
                .filter(file -> file.getValue().occurrences(name.last()).stream()
                        .anyMatch(use -> shape.matcher(file.getValue().around(use.getStart()))
                                .matches()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** clangd leaves them out of an outline. */
    private Stream<DeclaredSymbol> macros(SourceText text) {
        return text.occurrences(name.written()).stream().flatMap(range -> {
            String before = text.line(range.getStart().getLine())
                    .substring(0, range.getStart().getCharacter());
            var start = new Position(range.getStart().getLine(), Math.max(0, before.indexOf('#')));
            return before.matches("\\s*#\\s*define\\s+")
                    ? Stream.of(new DeclaredSymbol(
                            name.written(), "Macro", null, "", new Range(start, range.getEnd()), range))
                    : Stream.empty();
        });
    }

    private static Stream<DeclaredSymbol> withUnlisted(DocumentQuery query, DeclaredSymbol symbol) {
        DeclaredSymbol parent = symbol.parent();
        List<PythonDefinitions.Definition> all =
                LanguageServerSpec.extensionOf(query.document().path()).startsWith("py")
                        ? PythonDefinitions.like(
                                query.text(),
                                symbol.name(),
                                parent == null ? query.text().whole() : parent.whole())
                        : List.of();
        return all.size() < 2 ? Stream.of(symbol) : all.stream().map(one -> symbol.at(one.whole(), one.name()));
    }

    private static boolean spans(FoundDeclaration found, int line) {
        Range range = found.extent().range(found.query().text());
        return range.getStart().getLine() <= line && line <= range.getEnd().getLine();
    }

    private static boolean holds(FoundDeclaration outer, FoundDeclaration inner) {
        return outer.file().equals(inner.file())
                && outer.extent().start() <= inner.extent().start()
                && inner.extent().end() <= outer.extent().end();
    }

    private static <T> List<T> prefer(List<T> candidates, Predicate<T> better) {
        List<T> chosen = candidates.stream().filter(better).toList();
        return chosen.isEmpty() ? candidates : chosen;
    }
}
