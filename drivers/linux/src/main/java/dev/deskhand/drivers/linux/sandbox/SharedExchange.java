package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ExchangeFolder;
import dev.deskhand.drivers.linux.system.ConfinedFolder;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An exchange folder that the host and the sandbox both see. No link that was made inside is followed. */
record SharedExchange(Path folder) implements ExchangeFolder {
    @Override
    public List<Entry> list(Deadline deadline) {
        try (Stream<Path> files = Files.find(folder, 32, (_, attributes) -> attributes.isRegularFile())) {
            return files.limit(MAX_LISTED + 1)
                    .map(file -> new Entry(
                            folder.relativize(file).toString(), file.toFile().length()))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(Code.STORAGE_ERROR, "cannot list " + folder + ": " + e.getMessage(), "try again", e);
        }
    }

    /** Each step starts from a folder that is held open, so that none can be swapped for a link on the way. */
    @Override
    public void put(String name, byte[] content, Deadline deadline) {
        Path path = Path.of(name);
        try (var confined = new ConfinedFolder(folder)) {
            for (int depth = 0; ; depth++) {
                try (FileDescriptorHandle parent =
                        confined.pin(depth == 0 ? "" : path.subpath(0, depth).toString())) {
                    Path next = parent.path().resolve(path.getName(depth));
                    if (depth == path.getNameCount() - 1) {
                        PrivateFiles.replace(next, content);
                        return;
                    } else if (!Files.exists(next, LinkOption.NOFOLLOW_LINKS)) {
                        Files.createDirectory(next);
                    }
                }
            }
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "cannot write " + Texts.quote(name) + " in the exchange folder",
                    "check that there is room, and no link or folder in its way",
                    e);
        }
    }

    @Override
    public byte[] get(String name, Deadline deadline) {
        try (var confined = new ConfinedFolder(folder)) {
            return confined.read(name, MAX_BYTES);
        } catch (IOException e) {
            throw String.valueOf(e.getMessage()).startsWith("larger than")
                    ? ExchangeFolder.tooLarge(name)
                    : ExchangeFolder.missing(name);
        }
    }
}
