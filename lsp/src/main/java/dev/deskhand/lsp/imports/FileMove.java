package dev.deskhand.lsp.imports;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** The move of a file or a folder. */
public record FileMove(Path from, Path to) {
    /** Where a path is afterwards. */
    public Path follow(Path path) {
        return path.startsWith(from) ? to.resolve(from.relativize(path)) : path;
    }

    /** The name by which imports know what is moved. */
    public String stem() {
        return stemOf(from);
    }

    /** A file's name without its extension. */
    public static String stemOf(Path path) {
        String name = String.valueOf(path.getFileName());
        return Files.isDirectory(path) ? name : name.replaceFirst("(?<=.)(\\.d)?\\.[^.]*$", "");
    }

    /** The way from a folder to a path, with forward slashes. */
    static String between(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }
}
