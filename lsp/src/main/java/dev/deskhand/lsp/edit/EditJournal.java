package dev.deskhand.lsp.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * The edits under way in one workspace, a file for each. The writer holds a lock on it, which the system frees if the
 * writer is killed; whoever then finds the file undoes the edit, or finishes it if it was marked as kept. The files lie
 * outside the workspace, where a repository cannot plant one.
 */
public final class EditJournal {
    private static final String KEPT = "\nkept";
    private static final int MAX_NAMED = 10;

    /** A process must not look at its own locks: closing any handle on a file frees them. */
    private static final String OWNER = UUID.randomUUID().toString();

    /** One edit's file, while the edit is under way. */
    record Claim(Path path, FileChannel channel) implements AutoCloseable {
        void markKept() throws IOException {
            append(KEPT);
        }

        private void append(String text) throws IOException {
            for (var rest = ByteBuffer.wrap(text.getBytes(UTF_8)); rest.hasRemaining(); ) {
                channel.write(rest);
            }
        }

        @Override
        public void close() {
            path.toFile().delete();
            try {
                channel.close();
            } catch (IOException e) {
                LoggerFactory.getLogger(EditJournal.class).debug("{} did not close", path, e);
            }
        }
    }

    private final Path folder;
    private final Path root;

    /** {@code folder} serves all workspaces. */
    public EditJournal(Path folder, Path root) {
        this.folder = folder;
        this.root = root;
    }

    /** Settles what killed processes left in this workspace, or in one around or inside it. A sentence for each. */
    public List<String> recover() {
        String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
        return Stream.of(names)
                .filter(name -> !name.startsWith(OWNER))
                .flatMap(name -> recover(folder.resolve(name), root).stream())
                .toList();
    }

    Claim record(JournalEntry entry) throws IOException {
        Path path = PrivateFiles.folder(folder).resolve(OWNER + "-" + UUID.randomUUID());
        var claim = new Claim(path, PrivateFiles.open(path, CREATE_NEW));
        try {
            var _ = claim.channel().lock();
            claim.append(Json.write(entry.toJson()) + "\n");
            return claim;
        } catch (IOException e) {
            claim.close();
            throw e;
        }
    }

    private static synchronized Optional<String> recover(Path path, Path root) {
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            // An empty file is one whose writer has yet to lock it.
            if (channel.size() == 0 || channel.tryLock() == null || !Files.exists(path)) {
                return Optional.empty();
            }
            String text = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
            int end = text.indexOf('\n');
            Optional<String> told = Optional.empty();
            // Without a whole first line, nothing was begun.
            if (end >= 0) {
                JournalEntry entry = JournalEntry.of(Json.parse(text.substring(0, end)));
                if (entry.swaps().stream().noneMatch(swap -> swap.file().startsWith(root))) {
                    return Optional.empty();
                }
                told = Optional.of(settle(entry, text.endsWith(KEPT)));
            }
            Files.delete(path);
            return told;
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException | JacksonException e) {
            LoggerFactory.getLogger(EditJournal.class).warn("Cannot recover the edit in {}", path, e);
            return Optional.empty();
        }
    }

    private static String settle(JournalEntry entry, boolean kept) {
        String lead = "An earlier edit of " + Texts.count(entry.swaps().size(), "file") + " was interrupted";
        if (kept) {
            entry.finish();
            return lead + "; it is now finished, and every file has its new content.";
        }
        List<String> stuck = entry.undo(entry.swaps().size(), false);
        return stuck.isEmpty()
                ? lead + "; it is now undone, and every file is as before. Repeat it if it is still wanted."
                : lead + "; it is now undone, except in " + Texts.count(stuck.size(), "file")
                        + " that changed since or cannot be written: "
                        + String.join(", ", stuck.subList(0, Math.min(stuck.size(), MAX_NAMED))) + ".";
    }
}
