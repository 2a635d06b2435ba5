package dev.deskhand.lsp.disk;

import java.nio.file.Path;

/** What happened to one file or folder. */
public record FileChange(Path path, Kind kind) {
    /** How it differs from the last look. */
    public enum Kind {
        CREATED,
        MODIFIED,
        DELETED
    }
}
