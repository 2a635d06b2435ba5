package dev.deskhand.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Guesses from their text which files import others. It errs towards too many, which costs only time. */
record ImportingFiles(LspCall lsp, LanguageServerProcess server) {
    private static final Set<String> BY_QUOTED_PATH = Set.of(
            "ts", "tsx", "js", "jsx", "mjs", "cjs", "mts", "cts", "c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx");
    private static final Pattern PATH_END =
            Pattern.compile("[\"'`</]([\\w@$\\[\\]()+\\P{ASCII}-]++|\\.\\.?+)[\\w.-]*+/?[\"'`>]");
    private static final Pattern MODULE = Pattern.compile("(?m)^(import|export)\\b|\\brequire\\(|\\bexports\\b");
    private static final Pattern WORD = Pattern.compile("(?U)(\\w+)");

    /** Files that are imported by their folder's name. */
    private static final Set<String> ENTRIES = Set.of("index", "__init__", "mod", "lib", "init");

    private static final Set<String> PLAIN_FOLDERS = Set.of("src", "lib", "source");

    /** For more names than this, reading every file is quicker than asking which may hold one. */
    private static final int MAX_FILTERED = 40;

    List<Path> of(Collection<Path> files, int depth) {
        var seen = new HashSet<>(files);
        var found = new ArrayList<Path>();
        var imports = new HashMap<Path, Set<String>>();
        var aliases = new ImportAliases(lsp.root());
        Collection<Path> level = files;
        for (int step = 0; step < depth && !level.isEmpty(); step++) {
            lsp.deadline().check("looking for the files that use the changed ones");
            Set<String> names = level.stream()
                    .flatMap(file -> Stream.concat(namesOf(file), aliases.of(file)))
                    .collect(Collectors.toSet());
            Set<Path> packages = level.stream()
                    .filter(ImportingFiles::sharesNamesWithItsFolder)
                    .map(Path::getParent)
                    .collect(Collectors.toSet());
            boolean filtered = packages.isEmpty() && names.size() <= MAX_FILTERED;
            boolean everywhere = step == 0 && level.stream().anyMatch(ImportingFiles::needsNoImport);
            level = lsp.mentions().candidates(filtered && !everywhere ? names : List.of("")).stream()
                    .filter(file -> !seen.contains(file) && server.isSource(file))
                    .filter(file -> everywhere
                            || packages.contains(file.getParent())
                            || imports.computeIfAbsent(file, ImportingFiles::imported).stream()
                                    .anyMatch(names::contains))
                    .sorted()
                    .toList();
            seen.addAll(level);
            found.addAll(level);
        }
        return found;
    }

    private Stream<String> namesOf(Path file) {
        String stem = stemOf(file);
        if (!ENTRIES.contains(stem) && !sharesNamesWithItsFolder(file)) {
            return Stream.of(stem);
        }
        Path folder = requireNonNull(file.getParent());
        Path named = PLAIN_FOLDERS.contains(stemOf(folder)) ? requireNonNull(folder.getParent()) : folder;
        String packageName = ToolConfigFile.read(named.resolve("package.json"))
                .content()
                .path("name")
                .asString(stem)
                .replaceAll(".*/", "");
        Stream<String> relative = stem.equals("index") ? Stream.of(".", "..") : Stream.empty();
        return Stream.concat(relative, Stream.of(stem, stemOf(folder), stemOf(named), packageName));
    }

    /** Whether what the file declares can be used where nothing names the file. */
    private static boolean needsNoImport(Path file) {
        String extension = LanguageServerSpec.extensionOf(file);
        if (!extension.matches("[jt]sx?")) {
            return Set.of("rs", "rb", "lua").contains(extension);
        }
        String text =
                Failure.tolerating(() -> SourceFile.read(file).text().content()).orElse("");
        return !MODULE.matcher(text).find() || text.contains("declare global") || text.contains("declare module");
    }

    private static boolean sharesNamesWithItsFolder(Path file) {
        return Set.of("go", "kt").contains(LanguageServerSpec.extensionOf(file));
    }

    private static String stemOf(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\..*", "");
    }

    private static Set<String> imported(Path file) {
        Pattern name = BY_QUOTED_PATH.contains(LanguageServerSpec.extensionOf(file)) ? PATH_END : WORD;
        return Failure.tolerating(() -> SourceFile.read(file).text().content()).stream()
                .flatMap(text -> name.matcher(text).results())
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }
}
