package dev.deskhand.core.storage;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Confines the paths that a model names, and those that a cloned repository could have planted, to the workspace. */
public final class WorkspacePath {
    private WorkspacePath() {}

    /** The file that a path names, if it stays inside, crosses no link, and has one of the endings. */
    public static Path forOutput(Path workspace, String given, List<String> endings) {
        Path named = parse(given).normalize();
        Path path = named.startsWith(workspace) ? workspace.relativize(named) : named;
        if (path.getRoot() != null || path.startsWith("..")) {
            throw Failure.invalid(
                    "path " + Texts.quote(given) + " is outside the workspace", "give a path relative to " + workspace);
        }
        if (endings.stream().noneMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith)) {
            throw Failure.invalid(
                    "path " + Texts.quote(given) + " does not fit the format",
                    "end it in " + String.join(" or ", endings));
        }
        return withoutLinks(workspace, path);
    }

    /** Joins the two, refusing a symbolic link anywhere below the workspace. */
    public static Path withoutLinks(Path workspace, Path relative) {
        Path reached = workspace;
        for (Path name : relative) {
            reached = reached.resolve(name);
            if (Files.isSymbolicLink(reached)) {
                throw Failure.invalid(reached + " is a symbolic link", "use a real file or folder there");
            }
        }
        return reached;
    }

    /** The path with its links followed, if it exists. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path.normalize();
        }
    }

    /** The path that the text spells. */
    public static Path parse(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw Failure.invalid(Texts.quote(text) + " is not a path: " + e.getReason(), "correct it");
        }
    }
}
