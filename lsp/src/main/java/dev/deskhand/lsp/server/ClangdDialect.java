package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.source.LineRule;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * clangd. It ignores file events, and keeps answering from the headers as they were when a document was opened while it
 * rebuilds them in the background.
 */
final class ClangdDialect implements LspDialect {
    private static final Set<String> SOURCES = Set.of("c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx");
    private static final Set<String> INCLUDED = Set.of("inc", "def", "inl", "ipp", "tcc", "clangd", "clang-tidy");
    private static final Set<String> DATABASES = Set.of("compile_commands.json", "compile_flags.txt");
    private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\s*\"([^\"\\n]+)\"");
    private static final Pattern INCLUDE_FLAG = Pattern.compile("(?<![\\w-])-(?:I|isystem|iquote)[\\s\",]*([^\\s\"]+)");
    private static final Duration FINDING_DATABASE = Duration.ofMillis(500);

    private final AtomicBoolean indexedAny = new AtomicBoolean();

    /** Without a database it reads a header as C++, and then takes its functions for other ones than those of C files. */
    @Override
    public String options(WorkspaceFiles disk) {
        Set<String> present = disk.files(this::compiles).stream()
                .map(LanguageServerSpec::extensionOf)
                .collect(Collectors.toSet());
        return present.contains("c") && Set.of("c", "h").containsAll(present) ? "{\"fallbackFlags\": [\"-xc\"]}" : "{}";
    }

    /** Indexing starts with the first document; see {@link #awaitIndexed}. */
    @Override
    public void started(ServerActivity activity) {}

    @Override
    public boolean compiles(Path file) {
        return SOURCES.contains(LanguageServerSpec.extensionOf(file));
    }

    @Override
    public boolean reads(Path file) {
        return INCLUDED.contains(LanguageServerSpec.extensionOf(file));
    }

    @Override
    public boolean readsOnlyAtStart(Path file) {
        return DATABASES.contains(String.valueOf(file.getFileName()));
    }

    @Override
    public boolean mustReopen(SourceText before, SourceText now, boolean othersChanged) {
        return othersChanged || !directives(before).equals(directives(now));
    }

    /** It clears a closed document's diagnostics without a version, which may arrive after we have opened it again. */
    @Override
    public boolean numbersPublications() {
        return true;
    }

    /** A save would make it rebuild every open document. */
    @Override
    public void saved(LanguageServerProcess server, OpenDocument document) {}

    /** A document enters the index when it is parsed, which is before its diagnostics are published. */
    @Override
    public void awaitIndexed(LanguageServerProcess server, Deadline deadline) {

        List<Path> open = server.documents().paths();
        boolean parsed = server.until(
                () -> open.stream()
                        .flatMap(path -> server.documents().find(path).stream())
                        .allMatch(document -> server.publications.settled(document.uri())),
                deadline);
        if (!parsed) {
            server.activity.expect(ServerActivity.EXPECTED, "parsing", ServerReadiness.INDEXED, FINDING_DATABASE);
        } else if (!indexedAny.getAndSet(true) && server.activity.begun() == 0) {
            server.activity.expect(ServerActivity.EXPECTED, "starting", ServerReadiness.INDEXED, FINDING_DATABASE);
        }
    }

    @Override
    public boolean refusedForSize(String words) {
        return words.contains("affected files exceeds");
    }

    /** It reads headers from disk, also those that are open. */
    @Override
    public boolean checksUnsaved(Collection<Path> edited) {
        return edited.stream().map(LanguageServerSpec::extensionOf).allMatch(extension -> extension.startsWith("c"));
    }

    @Override
    public boolean checksWithIndex() {
        return false;
    }

    @Override
    public Optional<String> missingProject(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        return server.workBegun() > 0 ? Optional.empty() : Optional.of("a compile_commands.json");
    }

    private static List<String> directives(SourceText text) {
        return text.content()
                .lines()
                .filter(line -> line.stripLeading().startsWith("#"))
                .toList();
    }

    @Override
    public LineRule linesRead() {
        return LineRule.LINE_FEED;
    }

    /** These come from the compiler, which does end a line at a CR. */
    @Override
    public LineRule linesWritten() {
        return LineRule.PROTOCOL;
    }

    @Override
    public List<Path> filesLoaded(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        return LspDialect.pathsIn(document.path(), INCLUDE)
                .filter(Files::exists)
                .toList();
    }

    @Override
    public List<Path> searchedFolders(LanguageServerSpec spec, Path root) {
        return Stream.of(root, root.resolve("build"))
                .flatMap(folder -> DATABASES.stream().map(folder::resolve))
                .flatMap(database -> LspDialect.pathsIn(database, INCLUDE_FLAG))
                .filter(folder -> !folder.startsWith("/usr"))
                .toList();
    }
}
