package dev.deskhand.lsp.imports;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The names of Python modules before and after a move. A module goes by its path without the extension, and a package by
 * its folder.
 */
record PythonModules(FileMove move) {
    private static final String PACKAGE_FILE = "__init__.py";

    Path moved() {
        return move.from().resolveSibling(move.stem());
    }

    Path follow(Path module) {
        return module.equals(moved()) && !Files.isDirectory(move.from())
                ? move.to().resolveSibling(FileMove.stemOf(move.to()))
                : move.follow(module);
    }

    /** The module that a relative import in the file names. */
    static Path resolve(Path file, PythonImport.Name relative) {
        return file.resolve("../".repeat(relative.dots()) + String.join("/", relative.parts()))
                .normalize();
    }

    /** The name of a module, in its new place, below the folder that imports of it started from if it is still there. */
    String absolute(Path module, Path formerRoot) {
        Path root = module.startsWith(formerRoot) ? formerRoot : rootOf(module);
        return FileMove.between(root, module).replace('/', '.');
    }

    /** How a file names a module, both in their new places: from its own package if they share one. */
    String relative(Path file, Path module) {
        Path folder = requireNonNull(file.getParent());
        Path shared = ToolConfigFile.ancestors(folder)
                .filter(module::startsWith)
                .findFirst()
                .orElseThrow();
        if (!isPackage(shared)) {
            return absolute(module, rootOf(module));
        }
        return ".".repeat(folder.getNameCount() - shared.getNameCount() + 1)
                + FileMove.between(shared, module).replace('/', '.');
    }

    /** Those that make packages of the new folders in a package. Build tools leave out a folder that has none. */
    List<Path> missingPackageFiles() {
        return ToolConfigFile.ancestors(requireNonNull(move.to().getParent()))
                .takeWhile(Files::notExists)
                .filter(this::isPackage)
                .map(folder -> folder.resolve(PACKAGE_FILE))
                .filter(file -> !file.equals(move.to()))
                .toList();
    }

    /** The folder above a module's outermost package. */
    private Path rootOf(Path module) {
        return ToolConfigFile.ancestors(requireNonNull(module.getParent()))
                .filter(folder -> !isPackage(folder))
                .findFirst()
                .orElseThrow();
    }

    /** After the move. A folder without the mark is one too if it lies in a package. */
    private boolean isPackage(Path folder) {
        var back = new FileMove(move.to(), move.from());
        return ToolConfigFile.ancestors(folder)
                .anyMatch(above -> Files.exists(back.follow(above).resolve(PACKAGE_FILE)));
    }
}
