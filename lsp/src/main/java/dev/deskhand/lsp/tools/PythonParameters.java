package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.layout.CodeScanner;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Python parameter's namesakes in its function's overloads and overrides, which a keyword argument reaches too. */
record PythonParameters(DocumentQuery query, FileOutlines outlines, String name) {
    private static final Pattern DEFINITION = Pattern.compile("(?mU)^[ \\t]*(?:async[ \\t]+)?def[ \\t]+(\\w+)");

    /** {@code function} is the place of the function's name. */
    record Parameter(SourcePlace place, SourcePlace function, String functionName) {}

    List<SourcePlace> namesakesOf(SourcePlace declaration) {
        Parameter own = in(declaration.file(), query.about(declaration.file()).text())
                .filter(parameter -> parameter.place().equals(declaration))
                .findFirst()
                .orElse(null);
        if (own == null) {
            return List.of();
        }
        List<Parameter> candidates = query.lsp().mentions().of(name).entrySet().stream()
                .filter(file -> PythonOverrides.applies(file.getKey())
                        && file.getValue().mentions(own.functionName()))
                .flatMap(file -> in(file.getKey(), file.getValue()))
                .filter(other -> other.functionName().equals(own.functionName()) && !other.equals(own))
                .toList();
        if (candidates.isEmpty()) {
            return List.of();
        }
        DocumentQuery there = query.about(declaration.file());
        var family = new HashSet<>(there.definitions(own.function().position()));
        // A subclass's constructor need not take what its base's does.
        if (!own.functionName().startsWith("__")) {
            SymbolUses.find(there, own.function().position(), outlines).references().stream()
                    .flatMap(use -> SourcePlace.of(use).stream())
                    .forEach(family::add);
        }
        return candidates.stream()
                .filter(other -> family.contains(other.function()))
                .map(Parameter::place)
                .toList();
    }

    /** The parameters of that name in a file. */
    Stream<Parameter> in(Path file, SourceText text) {
        String content = text.content();
        var scanner = new CodeScanner(content, "py");
        Pattern parameter = Pattern.compile("(?m)(?:[(,]|^)[ \\t]*\\**(" + Pattern.quote(name) + ")\\s*[,:=)]");
        return DEFINITION
                .matcher(content)
                .results()
                .flatMap(function -> parameter
                        .matcher(content)
                        .region(function.end(), Math.max(function.end(), scanner.statementEnd(function.start(1))))
                        .results()
                        .filter(found -> !scanner.inComment(found.start(1)) && !scanner.inString(found.start(1)))
                        .limit(1)
                        .map(found -> new Parameter(
                                new SourcePlace(file, text.position(found.start(1))),
                                new SourcePlace(file, text.position(function.start(1))),
                                function.group(1))));
    }
}
