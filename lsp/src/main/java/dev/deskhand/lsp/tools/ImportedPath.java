package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.imports.FileMove;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;

/** Recognises a rename that points at the path in an import, and so means the file. */
final class ImportedPath {
    private static final Pattern OPENING = Pattern.compile(
            "(?:\\b(?:from|import|require|mock)\\s*\\(?\\s*[\"'`]|#\\s*include\\s*[\"<])([^\"'`<>]+)[\"'`>]");
    private static final Pattern SCRIPT_EXTENSION = Pattern.compile("\\.[cm]?[jt]sx?$");

    private ImportedPath() {}

    /** The move that giving the import at the position this name stands for; empty if no import is there. */
    static Optional<FileMove> at(DocumentQuery query, Position at, String newName) {
        if (PythonOverrides.applies(query.document().path())) {
            return module(query, at)
                    .map(from -> new FileMove(from, from.resolveSibling(withExtensionOf(from, newName))));
        }
        return OPENING.matcher(query.text().line(at.getLine()))
                .results()
                .filter(path -> path.start(1) - 1 <= at.getCharacter() && at.getCharacter() <= path.end(1))
                .findFirst()
                .map(path -> quoted(query, new Position(at.getLine(), path.start(1)), path.group(1), newName));
    }

    private static Optional<Path> module(DocumentQuery query, Position at) {
        String word = query.text().wordAt(at);
        return query.definitions(at).stream()
                .filter(target -> target.position().equals(new Position(0, 0)))
                .filter(target -> query.lsp().mentions().authored().contains(target.file()))
                .filter(target -> !SourceFile.read(target.file())
                        .text()
                        .wordAt(target.position())
                        .equals(word))
                .flatMap(target -> named(target.file(), word).stream())
                .findFirst();
    }

    private static FileMove quoted(DocumentQuery query, Position start, String written, String newName) {
        String last = written.substring(written.lastIndexOf('/') + 1);
        Path from = query.definitions(start).stream()
                .map(SourcePlace::file)
                .filter(query.lsp().mentions().authored()::contains)
                .flatMap(file -> named(file, last).stream())
                .findFirst()
                .orElseThrow(() -> Failure.invalid(
                        Texts.quote(written) + " is an import that names no file of this project",
                        "give lsp_move_file the file's path, or point at a symbol"));
        // The path may be given whole, as it would stand in the import.
        String folder = written.substring(0, written.length() - last.length());
        String name = withExtensionOf(from, newName.startsWith(folder) ? newName.substring(folder.length()) : newName);
        Path beside = name.startsWith("./")
                        || (name.startsWith("../") && !(newName.startsWith(folder) && folder.startsWith("..")))
                ? query.document().path()
                : from;
        return new FileMove(
                from, beside.resolveSibling(WorkspacePath.parse(name)).normalize());
    }

    /** The file, or the folder that it stands for, if that has the name. */
    private static Optional<Path> named(Path file, String name) {
        String stem = SCRIPT_EXTENSION.matcher(name).replaceFirst("");
        return Stream.<Path>of(file, requireNonNull(file.getParent()))
                .filter(path -> path.endsWith(name) || FileMove.stemOf(path).equals(stem))
                .findFirst();
    }

    private static String withExtensionOf(Path from, String name) {
        String extension = String.valueOf(from.getFileName())
                .substring(FileMove.stemOf(from).length());
        return name.endsWith(extension) ? name : SCRIPT_EXTENSION.matcher(name).replaceFirst("") + extension;
    }
}
