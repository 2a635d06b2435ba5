package dev.deskhand.lsp.workspace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Brings a server the files that its search would miss. Without a project file it searches only the documents that it
 * has open, and by itself it reads only UTF-8.
 */
record MentioningFiles(LspCall lsp, String name, Predicate<SourceText> mentions) {
    private static final int MAX_OPENED = 40;
    private static final int MAX_SEARCHED = 5_000;

    /** Opens the files that could be in the answer, and says so where some cannot be. */
    void open(LanguageServerProcess server, OpenDocument anchor) {
        Optional<String> missing = server.missingProject(anchor, lsp.deadline());
        WorkspaceFiles disk = lsp.workspace.disk();
        List<Path> sources = missing.isPresent() ? disk.files(server::isSource) : disk.notUtf8(server::isSource);
        List<Path> found = sources.stream()
                .limit(MAX_SEARCHED)
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && search(file))
                .limit(MAX_OPENED + 1)
                .toList();
        found.stream().limit(MAX_OPENED).forEach(file -> lsp.hold(server, file));
        if (missing.isPresent() && (found.size() > MAX_OPENED || sources.size() > MAX_SEARCHED)) {
            lsp.omit(Omission.unread(
                    "without " + missing.get() + ", " + server.name() + " searched only some of the files", "add one"));
        }
    }

    /** A file that does not decode is no loss if the name is ASCII, and is nowhere among the file's ASCII bytes. */
    private boolean search(Path file) {
        byte[] bytes = null;
        try {
            bytes = SourceFile.bytesOf(file);
            return mentions.test(SourceFile.of(file, bytes).text());
        } catch (Failure unreadable) {
            if (bytes == null
                    || !US_ASCII.newEncoder().canEncode(name)
                    || mentions.test(new SourceText(new String(bytes, US_ASCII).replace("\0", "")))) {
                lsp.omit(unreadable);
            }
            return false;
        }
    }
}
