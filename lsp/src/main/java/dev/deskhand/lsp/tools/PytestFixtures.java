package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.layout.CodeScanner;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Pytest gives a fixture to the parameters that have its name, which a server takes for other symbols. */
record PytestFixtures(PythonParameters parameters, Map<Path, SourceText> texts) {
    private static final Pattern DECORATOR = Pattern.compile("(?m)^[ \\t]*@");
    private static final Pattern FIXTURE = Pattern.compile("@(?:\\w+\\.)?fixture\\b");
    private static final Pattern OWN_NAME = Pattern.compile("\\bname\\s*=");

    /** The outermost fixture whose name this parameter has, if it is one of a test or of a fixture. */
    static Optional<SourcePlace> askedForBy(SourcePlace place, PythonParameters parameters) {
        SourceText own = parameters.query().about(place.file()).text();
        if (new PytestFixtures(parameters, Map.of(place.file(), own))
                .askingIn(place.file())
                .noneMatch(place::equals)) {
            return Optional.empty();
        }
        var all = new PytestFixtures(
                parameters, parameters.query().lsp().mentions().of(parameters.name()));
        return all.texts.keySet().stream()
                .filter(file -> PythonOverrides.applies(file) && place.file().startsWith(scopeOf(file)))
                .sorted(Comparator.comparingInt(file -> scopeOf(file).getNameCount()))
                .flatMap(all::fixturesIn)
                .findFirst();
    }

    /** The parameters that ask for a fixture and the fixtures that override it. Empty for another declaration. */
    List<SourcePlace> namesakesOf(SourcePlace declaration) {
        if (!texts.containsKey(declaration.file()) || !isFixture(declaration)) {
            return List.of();
        }
        return texts.keySet().stream()
                .filter(file -> PythonOverrides.applies(file) && file.startsWith(scopeOf(declaration.file())))
                .flatMap(file -> Stream.concat(fixturesIn(file), askingIn(file)))
                .toList();
    }

    /** Where a file's fixtures are offered. A module that is no test is a plugin, or is imported by a conftest. */
    private static Path scopeOf(Path file) {
        return String.valueOf(file.getFileName()).matches("test_.*|.*_test\\.py")
                ? file
                : requireNonNull(file.endsWith("conftest.py") ? file.getParent() : file.getRoot());
    }

    private Stream<SourcePlace> fixturesIn(Path file) {
        return requireNonNull(texts.get(file)).occurrences(parameters.name()).stream()
                .map(range -> new SourcePlace(file, range.getStart()))
                .filter(this::isFixture);
    }

    private Stream<SourcePlace> askingIn(Path file) {
        return parameters
                .in(file, requireNonNull(texts.get(file)))
                .filter(this::asksForFixture)
                .map(PythonParameters.Parameter::place);
    }

    private boolean asksForFixture(PythonParameters.Parameter parameter) {
        String decorators = decoratorsOf(parameter.function());
        return FIXTURE.matcher(decorators).find()
                || (parameter.functionName().startsWith("test")
                        && !(decorators.contains("parametrize")
                                && new SourceText(decorators).mentions(parameters.name())));
    }

    private boolean isFixture(SourcePlace place) {
        String decorators = decoratorsOf(place);
        return FIXTURE.matcher(decorators).find()
                && !OWN_NAME.matcher(decorators).find();
    }

    /** Empty unless the place is the name of a function. */
    private String decoratorsOf(SourcePlace place) {
        SourceText text = requireNonNull(texts.get(place.file()));
        String before = text.line(place.position().getLine())
                .substring(0, place.position().getCharacter());
        if (!before.matches("\\s*(async\\s+)?def\\s+")) {
            return "";
        }
        String content = text.content();
        int end = text.offset(place.position()) - before.length();
        var scanner = new CodeScanner(content, "py");
        int start = end;
        for (var decorator :
                DECORATOR.matcher(content).region(0, end).results().toList().reversed()) {
            int after = scanner.statementEnd(decorator.end());
            if (after > start || !scanner.code(after, start).isEmpty()) {
                break;
            }
            start = decorator.start();
        }
        return content.substring(start, end);
    }
}
