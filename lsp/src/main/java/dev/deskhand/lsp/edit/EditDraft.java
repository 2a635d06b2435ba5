package dev.deskhand.lsp.edit;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workspace as it would be after an edit, held in memory over the real one. */
final class EditDraft {
    static final int MAX_FILES = 50_000;

    /** {@code origin} is the file on disk whose mode and owner the content takes; a new file has none. */
    record Content(byte[] bytes, @Nullable Path origin) {}

    private final Path root;
    private final Map<Path, Optional<Content>> before = new LinkedHashMap<>();
    private final Map<Path, Optional<Content>> after = new LinkedHashMap<>();

    EditDraft(Path root) {
        this.root = root;
    }

    /** The real path behind a URI, which need not exist yet. Refuses any outside the workspace, through links too. */
    Path confine(String uri) {
        Path named = FileUri.toPath(uri).orElseThrow(() -> outside(uri)).normalize();
        Path existing = named;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = Optional.ofNullable(existing.getParent()).orElseThrow(() -> outside(uri));
        }
        try {
            Path real = existing.toRealPath().resolve(existing.relativize(named));
            if (!real.startsWith(root) || real.equals(root) || real.startsWith(root.resolve(".git"))) {
                throw outside(real.toString());
            }
            return real;
        } catch (IOException _) {
            throw outside(uri);
        }
    }

    Optional<Content> get(Path file) {
        return after.computeIfAbsent(file, this::load);
    }

    void put(Path file, Optional<Content> content) {
        var _ = get(file);
        after.put(file, content);
    }

    boolean exists(Path path) {
        return !filesAt(path).isEmpty();
    }

    /** The file itself, or all that are under a folder. */
    List<Path> filesAt(Path path) {
        var files = new TreeSet<Path>(Set.of(path));
        if (Files.isDirectory(path)) {
            try (Stream<Path> inside = Files.walk(path)) {
                inside.forEach(files::add);
            } catch (IOException | UncheckedIOException e) {
                throw new Failure(Code.STORAGE_ERROR, "cannot list " + path, "nothing was written; check its mode", e);
            }
        }
        after.keySet().stream().filter(file -> file.startsWith(path)).forEach(files::add);
        return files.stream().filter(file -> get(file).isPresent()).toList();
    }

    /** What the disk held for every path that was looked at. */
    Map<Path, Optional<Content>> before() {
        return before;
    }

    List<Path> changed() {
        return after.keySet().stream()
                .filter(file -> !same(requireNonNull(before.get(file)), get(file)))
                .toList();
    }

    static boolean same(Optional<Content> a, Optional<Content> b) {
        return Arrays.equals(
                a.map(Content::bytes).orElse(null), b.map(Content::bytes).orElse(null));
    }

    static Optional<Content> onDisk(Path file) {
        if (Files.isSymbolicLink(file)) {
            throw link(file);
        }
        return Files.exists(file) && !Files.isDirectory(file)
                ? Optional.of(new Content(SourceFile.bytesOf(file), file))
                : Optional.empty();
    }

    static Failure link(Path file) {
        return EditPlan.refusal(Code.NOT_SUPPORTED, "the edit would move or remove the symbolic link " + file);
    }

    private Optional<Content> load(Path file) {
        if (before.size() >= MAX_FILES) {
            throw new Failure(
                    Code.TOO_LARGE, "the edit touches over " + MAX_FILES + " files", "make the change in parts");
        }
        Optional<Content> content = onDisk(file);
        before.put(file, content);
        return content;
    }

    private Failure outside(String target) {
        return EditPlan.refusal(
                Code.POLICY_DENIED,
                "the edit reaches " + target + ", which is outside the sources of the workspace " + root);
    }
}
