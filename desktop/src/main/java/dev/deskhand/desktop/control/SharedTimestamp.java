package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;

/** One moment that processes share, kept as an empty file's time of modification: one system call reads or sets it. */
final class SharedTimestamp {

    private final File file;

    SharedTimestamp(UserFolders homes, String name) {
        file = homes.run().resolve(name).toFile();
    }

    /** Milliseconds since 1970, or 0 if it was never set. */
    long get() {
        return file.lastModified();
    }

    void set(long millis) throws IOException {
        if (!file.setLastModified(millis)) {
            PrivateFiles.createIfAbsent(file.toPath());
            Files.setLastModifiedTime(file.toPath(), FileTime.fromMillis(millis));
        }
    }

    void erase() {
        var _ = file.delete();
    }
}
