package dev.deskhand.lsp.workspace;

import dev.deskhand.core.text.Omission;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Brings a server the files that its search would miss: those of projects that it has not loaded, those that no project
 * includes, and those that are not UTF-8.
 */
record UnsearchedFiles(LspCall lsp, LanguageServerProcess server, OpenDocument anchor) {
    /** For a server that parses a file as soon as it is opened. */
    private static final int MAX_PARSED = 200;

    private static final int MAX_LAZY = 5_000;
    private static final int MAX_FOR_QUERY = 40;
    private static final int MAX_SEARCHED = 5_000;

    /** Opens as many of the files as that takes, and says so where some cannot be. */
    void bring(Collection<Path> files) {
        var left = new TreeSet<>(files);
        left.removeIf(file -> !server.isSource(file) || file.equals(anchor.path()));
        if (left.isEmpty()) {
            return;
        }
        List<Path> misread = lsp.workspace.disk().notUtf8(server::isSource);
        misread.stream().filter(left::contains).forEach(file -> lsp.hold(server, file));
        left.removeIf(server.searchedWith(anchor, lsp.deadline()));
        int limit = server.opensLazily() ? MAX_LAZY : MAX_PARSED;
        for (int opened = 0; !left.isEmpty() && opened < limit; opened++) {
            OpenDocument document = lsp.hold(server, left.removeFirst());
            if (!left.isEmpty()) {
                left.removeIf(server.searchedWith(document, lsp.deadline()));
            }
        }
        if (!left.isEmpty()) {
            omit(server.missingProject(anchor, lsp.deadline()).orElse("a project file that includes them"));
        }
    }

    /** The same for any part of a name, in either case, and only for a server without a project. */
    void bringLike(String query) {
        Pattern wanted = Pattern.compile(query, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        Optional<String> missing = server.missingProject(anchor, lsp.deadline());
        WorkspaceFiles disk = lsp.workspace.disk();
        List<Path> sources = missing.isPresent() ? disk.files(server::isSource) : disk.notUtf8(server::isSource);
        List<Path> found = sources.stream()
                .limit(MAX_SEARCHED)
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                .filter(file -> lsp.mentions()
                        .read(
                                file,
                                query,
                                text -> wanted.matcher(text.content()).find())
                        .isPresent())
                .limit(MAX_FOR_QUERY + 1)
                .toList();
        found.stream().limit(MAX_FOR_QUERY).forEach(file -> lsp.hold(server, file));
        if (missing.isPresent() && (found.size() > MAX_FOR_QUERY || sources.size() > MAX_SEARCHED)) {
            omit(missing.get());
        }
    }

    private void omit(String missing) {
        lsp.omit(Omission.unread(
                "without " + missing + ", " + server.name() + " searched only some of the files", "add one"));
    }
}
