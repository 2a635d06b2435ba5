package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.AuthoredFiles;
import dev.deskhand.lsp.source.SourceFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has changed since a caller last asked. Before its first question, that is whatever differs from the last commit,
 * and without Git whatever has changed since the workspace was first used.
 *
 * @param sources the project's own files, deleted ones among them
 * @param surroundings the ids of servers whose configuration or dependencies have changed, which may affect any file
 * @param earlier a source's bytes as they were, if they are known
 */
public record ChangedFiles(
        Since since, List<Path> sources, Set<String> surroundings, Function<Path, Optional<byte[]>> earlier) {
    /** Each kind of manifest or package folder, with an extension of its language. */
    private static final Map<Pattern, String> SURROUNDINGS = Map.of(
            Pattern.compile("([tj]sconfig[^/]*|package)\\.json$|/node_modules/[^./][^/]*$"), "ts",
            Pattern.compile("(pyproject\\.toml|pyrightconfig\\.json|pyvenv\\.cfg|-packages/(?!__pycache__)[^/]+)$"),
                    "py",
            Pattern.compile("/go\\.(mod|work)$"), "go",
            Pattern.compile("/Cargo\\.toml$"), "rs",
            Pattern.compile("/compile_(commands\\.json|flags\\.txt)$"), "c cpp",
            Pattern.compile("/(pom\\.xml|build\\.gradle(\\.kts)?)$"), "java kt");

    /** What the files are compared with. */
    public enum Since {
        LAST_QUESTION,
        LAST_COMMIT,
        FIRST_USE,
        /** No earlier state is known, so the files that were written last stand in. */
        NOTHING
    }

    static ChangedFiles of(LspCall lsp, ChangeHistory.Told told, List<Path> touched) {
        Function<Path, Optional<byte[]>> remembered =
                file -> lsp.workspace.history.contentFor(told, file, lsp.deadline());
        Optional<LastCommit> commit = told.upTo.isPresent() ? Optional.empty() : LastCommit.of(lsp);
        Predicate<Path> own = file -> lsp.mentions().authored().contains(file);
        Predicate<Path> source = file -> lsp.known().taking(file).isPresent() && !Files.isDirectory(file);
        if (commit.isPresent()) {
            List<Path> differing = Stream.concat(lsp.sources().stream(), commit.get().blobs().keySet().stream())
                    .distinct()
                    .filter(file -> (source.test(file)
                                    || languagesAround(file).findAny().isPresent())
                            && own.test(file))
                    .filter(file -> !Files.isSymbolicLink(file) && commit.get().differs(file))
                    .sorted()
                    .toList();
            List<Path> around = Stream.concat(
                            differing.stream(), touched.stream().filter(own.negate()))
                    .toList();
            return new ChangedFiles(
                    Since.LAST_COMMIT,
                    differing.stream().filter(source).toList(),
                    surroundings(lsp, around),
                    commit.get()::content);
        }
        List<Path> sources = touched.stream()
                .filter(source.and(own))
                .filter(file -> remembered
                        .apply(file)
                        .filter(before -> Arrays.equals(before, bytesNow(file).orElse(null)))
                        .isEmpty())
                .sorted()
                .toList();
        Since since = told.upTo.isPresent() ? Since.LAST_QUESTION : sources.isEmpty() ? Since.NOTHING : Since.FIRST_USE;
        return new ChangedFiles(since, sources, surroundings(lsp, touched), remembered);
    }

    /** The same for use after this call, with the earlier bytes of at most so many files. */
    ChangedFiles detached(int files) {
        Map<Path, Optional<byte[]>> known =
                sources.stream().limit(files).collect(Collectors.toMap(file -> file, earlier));
        return new ChangedFiles(since, sources, surroundings, file -> known.getOrDefault(file, Optional.empty()));
    }

    /** No bytes for a file that is gone; empty for one that cannot be read. */
    static Optional<byte[]> bytesNow(Path file) {
        return Files.exists(file) ? Failure.tolerating(() -> SourceFile.bytesOf(file)) : Optional.of(new byte[0]);
    }

    private static Set<String> surroundings(LspCall lsp, List<Path> changed) {
        AuthoredFiles authored = lsp.mentions().authored();
        // Generated sources are depended on as packages are. Built JavaScript is not, and changes with every build.
        Predicate<Path> dependency = file -> authored.isForeign(file)
                || (!authored.contains(file)
                        && !LanguageServerSpec.extensionOf(file).matches("[cm]?js"));
        return changed.stream()
                .flatMap(file -> Stream.concat(
                        languagesAround(file).map(extension -> Path.of("a." + extension)),
                        Stream.of(file).filter(dependency)))
                .flatMap(like -> lsp.known().taking(like).stream())
                .map(LanguageServerSpec::id)
                .collect(Collectors.toSet());
    }

    private static Stream<String> languagesAround(Path file) {
        String path = file.toString().replace(File.separatorChar, '/');
        return SURROUNDINGS.entrySet().stream()
                .filter(kind -> kind.getKey().matcher(path).find())
                .flatMap(kind -> Stream.of(kind.getValue().split(" ")));
    }
}
