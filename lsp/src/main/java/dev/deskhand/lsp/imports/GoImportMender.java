package dev.deskhand.lsp.imports;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.TextEdit;

/** Go imports folders, by their path below the module's. A single file's move changes no import. */
record GoImportMender(FileMove move) implements ImportMender {
    private static final Pattern MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");

    @Override
    public List<TextEdit> mend(Path file, SourceText text) {
        Optional<String> before = importPath(move.from());
        Optional<String> after = importPath(move.to());
        if (!Files.isDirectory(move.from()) || before.isEmpty() || after.isEmpty()) {
            return List.of();
        }
        return Pattern.compile("(?m)^\\s*(?:import\\s*\\(?\\s*)?(?:[\\w.]+\\s+)?\"(" + Pattern.quote(before.get())
                        + ")(?:/[^\"]*)?\"\\s*\\)?\\s*(?://.*)?$")
                .matcher(text.content())
                .results()
                .map(found -> new TextEdit(text.range(found.start(1), found.end(1)), after.get()))
                .toList();
    }

    private static Optional<String> importPath(Path folder) {
        return ToolConfigFile.ancestors(requireNonNull(folder.getParent()))
                .filter(above -> Files.isRegularFile(above.resolve("go.mod")))
                .findFirst()
                .flatMap(root -> MODULE.matcher(
                                SourceFile.read(root.resolve("go.mod")).text().content())
                        .results()
                        .findFirst()
                        .map(module -> module.group(1) + "/" + FileMove.between(root, folder)));
    }
}
