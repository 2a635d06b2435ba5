package dev.deskhand.lsp.imports;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.TextEdit;

/** The {@code #include} lines of C and C++. One that went through an include folder does so still, if it can. */
record IncludeMender(DocumentQuery query, FileMove move) implements ImportMender {
    private static final Pattern INCLUDE =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*include[ \\t]*([\"<]([\\w./+ -]+)[\">])");

    @Override
    public List<TextEdit> mend(Path file, SourceText text) {
        return INCLUDE.matcher(text.content())
                .results()
                .flatMap(include -> respell(file, text, include)
                        .filter(now -> !now.equals(include.group(1)))
                        .map(now -> new TextEdit(text.range(include.start(1), include.end(1)), now))
                        .stream())
                .toList();
    }

    private Optional<String> respell(Path file, SourceText text, MatchResult include) {
        Path written = Path.of(include.group(2));
        Path beside = file.resolveSibling(written).normalize();
        Path folder = requireNonNull(move.follow(file).getParent());
        boolean quoted = include.group(1).startsWith("\"");
        if (quoted && Files.isRegularFile(beside)) {
            return Optional.of(beside)
                    .filter(_ -> file.startsWith(move.from()) != beside.startsWith(move.from())
                            || beside.equals(move.from()))
                    .map(_ -> '"' + FileMove.between(folder, move.follow(beside)) + '"');
        } else if (!include.group(2).contains(move.stem())) {
            return Optional.empty();
        }
        return query.about(file).definitions(text.position(include.start(2))).stream()
                .map(SourcePlace::file)
                .filter(target -> target.startsWith(move.from()))
                .findFirst()
                .map(target -> {
                    Path now = move.follow(target);
                    Path base =
                            target.resolve("../".repeat(written.getNameCount())).normalize();
                    return target.endsWith(written) && now.startsWith(base)
                            ? include.group(1).replace(include.group(2), FileMove.between(base, now))
                            : '"' + FileMove.between(folder, now) + '"';
                });
    }
}
