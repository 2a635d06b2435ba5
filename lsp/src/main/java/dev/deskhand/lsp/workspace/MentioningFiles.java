package dev.deskhand.lsp.workspace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.AuthoredFiles;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Searches the text of the project's own files, which is the second source beside what a server says. */
public final class MentioningFiles {
    private final LspCall lsp;
    private final AuthoredFiles authored;
    private final Map<String, SortedMap<Path, SourceText>> found = new HashMap<>();

    MentioningFiles(LspCall lsp) {
        this.lsp = lsp;
        authored = new AuthoredFiles(lsp.workspace.root);
    }

    /** The files of any kind in which the name stands as a whole word, as they were when first asked in this call. */
    public synchronized SortedMap<Path, SourceText> of(String name) {
        return found.computeIfAbsent(name, _ -> {
            var texts = new TreeMap<Path, SourceText>();
            for (Path file : name.isEmpty() ? List.<Path>of() : candidates(List.of(name))) {
                lsp.deadline().check("searching the workspace for " + name);
                read(file, name, text -> text.mentions(name)).ifPresent(text -> texts.put(file, text));
            }
            return Collections.unmodifiableSortedMap(texts);
        });
    }

    /** The same among the wanted files that Git ignores, other than installed packages. */
    public Map<Path, SourceText> built(String name, Predicate<Path> wanted) {
        Predicate<Path> among = file -> wanted.test(file) && !authored.isForeign(file) && !authored.contains(file);
        var texts = new TreeMap<Path, SourceText>();
        for (Path file : lsp.workspace.disk().mayHold(List.of(name), among, _ -> false)) {
            read(file, name, text -> text.mentions(name)).ifPresent(text -> texts.put(file, text));
        }
        return texts;
    }

    /** The server's other files that seem to import these, up to so many steps away, the nearest first. */
    public List<Path> users(LanguageServerProcess server, Collection<Path> files, int depth) {
        return new ImportingFiles(lsp, server).of(files, depth);
    }

    /** The file itself, or the project's text files in a folder. */
    public List<Path> under(Path path) {
        return Files.isDirectory(path)
                ? candidates(List.of("")).stream()
                        .filter(file -> file.startsWith(path))
                        .toList()
                : List.of(path);
    }

    public AuthoredFiles authored() {
        return authored;
    }

    /** The project's files that may hold one of the words. */
    List<Path> candidates(Collection<String> words) {
        List<LanguageServerSpec> servers = lsp.known().all();
        return lsp.workspace
                .disk()
                .mayHold(words, authored::contains, file -> servers.stream().anyMatch(spec -> spec.takes(file)));
    }

    /** A file that does not decode is no loss if the name is ASCII, and is nowhere among the file's ASCII bytes. */
    Optional<SourceText> read(Path file, String name, Predicate<SourceText> mentions) {
        byte[] bytes = null;
        try {
            bytes = SourceFile.bytesOf(file);
            return Optional.of(SourceFile.of(file, bytes).text()).filter(mentions);
        } catch (Failure unreadable) {
            if (bytes == null
                    ? Files.exists(file)
                    : !US_ASCII.newEncoder().canEncode(name)
                            || mentions.test(new SourceText(new String(bytes, US_ASCII).replace("\0", "")))) {
                lsp.omit(unreadable);
            }
            return Optional.empty();
        }
    }
}
