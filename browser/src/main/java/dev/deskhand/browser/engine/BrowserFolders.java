package dev.deskhand.browser.engine;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;

/** Removes the folders that a browser leaves. */
public final class BrowserFolders {
    private BrowserFolders() {}

    /** Deletes what it can, and follows no link. */
    public static void delete(Path path) {
        File[] inside = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toFile().listFiles()
                : null;
        if (inside != null) {
            Arrays.stream(inside).forEach(file -> delete(file.toPath()));
        }
        path.toFile().delete();
    }
}
