package dev.deskhand.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The names by which a file is imported that are not its own: a {@code paths} alias, its package's, or Go's clause. */
final class ImportAliases {
    private static final Pattern GO_PACKAGE = Pattern.compile("(?m)^package (\\w+)");

    private final Path root;
    /** For each folder, the names that its manifests give to files, by those files' stems. */
    private final Map<Path, Map<String, Set<String>>> byFolder = new HashMap<>();

    ImportAliases(Path root) {
        this.root = root;
    }

    /** Of each name, only the part after the last slash. */
    Stream<String> of(Path file) {
        String extension = LanguageServerSpec.extensionOf(file);
        if (extension.equals("go")) {
            return Failure.tolerating(() -> SourceFile.read(file).text().content()).stream()
                    .flatMap(text -> GO_PACKAGE.matcher(text).results().limit(1))
                    .map(clause -> clause.group(1));
        }
        return ToolConfigFile.ancestors(requireNonNull(file.getParent()))
                .takeWhile(folder -> folder.startsWith(root) && extension.matches("[cm]?[jt]sx?"))
                .flatMap(folder -> byFolder
                        .computeIfAbsent(folder, ImportAliases::read)
                        .getOrDefault(stem(String.valueOf(file.getFileName())), Set.of())
                        .stream());
    }

    private static Map<String, Set<String>> read(Path folder) {
        var names = new HashMap<String, Set<String>>();
        for (String config : List.of("tsconfig.json", "tsconfig.base.json", "jsconfig.json")) {
            ToolConfigFile.read(folder.resolve(config))
                    .inherited("/compilerOptions/paths")
                    .ifPresent(paths -> add(paths.content(), "", names));
        }
        JsonNode manifest = ToolConfigFile.read(folder.resolve("package.json")).content();
        Stream.of("main", "module", "types", "exports", "imports")
                .forEach(key -> add(manifest.path(key), manifest.path("name").asString(""), names));
        return names;
    }

    /** A key is a name to import, unless it is a package's own dot or a condition such as {@code types}. */
    private static void add(JsonNode targets, String name, Map<String, Set<String>> names) {
        if (targets.isString()) {
            names.computeIfAbsent(stem(targets.stringValue()), _ -> new HashSet<>())
                    .add(stem(name).replace("#", ""));
        }
        targets.forEachEntry(
                (key, target) -> add(target, name.isEmpty() || key.matches("(\\./|#).*") ? key : name, names));
        if (targets.isArray()) {
            targets.forEach(target -> add(target, name, names));
        }
    }

    private static String stem(String path) {
        return path.replaceAll(".*/", "").replaceFirst("(?<=.)\\..*", "");
    }
}
