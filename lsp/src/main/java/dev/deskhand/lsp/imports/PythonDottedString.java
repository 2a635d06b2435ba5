package dev.deskhand.lsp.imports;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A string that holds only a dotted name, as the target of a mock or an entry point does.
 *
 * @param start the offset after its opening quote
 * @param index which of the parts was asked about
 * @param imported whether it is given to a function that imports it, or has an entry point's colon
 */
public record PythonDottedString(int start, List<String> parts, int index, boolean imported) {
    private static final int MAX_CONTEXT = 80;
    private static final Pattern IMPORTING_CALL =
            Pattern.compile("\\b(patch|setattr|delattr|import_module|import_string|importorskip)\\(\\s*\\z");

    /** The one around a word. */
    public static Optional<PythonDottedString> around(String text, int offset) {
        int start = offset;
        int end = offset;
        while (start > 0 && isPart(text.charAt(start - 1))) {
            start--;
        }
        while (end < text.length() && isPart(text.charAt(end))) {
            end++;
        }
        if (start == 0
                || end == text.length()
                || "\"'".indexOf(text.charAt(end)) < 0
                || text.charAt(start - 1) != text.charAt(end)) {
            return Optional.empty();
        }
        String name = text.substring(start, end);
        boolean imported = name.contains(":")
                || IMPORTING_CALL
                        .matcher(text.substring(Math.max(0, start - MAX_CONTEXT), start - 1))
                        .find();
        return Optional.of(new PythonDottedString(
                        start, split(name), split(text.substring(start, offset)).size() - 1, imported))
                .filter(found -> !found.parts().contains(""));
    }

    /** The folder that imports start from, if the first {@code count} parts are the full name of this file or folder. */
    public Optional<Path> rootIfNames(int count, Path path) {
        Path folder = requireNonNull(path.getParent());
        Path module = path.endsWith("__init__.py") ? folder : folder.resolve(FileMove.stemOf(path));
        if (count < 1 || !module.endsWith(String.join("/", parts.subList(0, count)))) {
            return Optional.empty();
        }
        return ToolConfigFile.ancestors(module)
                .skip(count)
                .findFirst()
                .filter(root -> Files.notExists(root.resolve("__init__.py")));
    }

    /** Whether it is more than a key, a host or a file name that begins like a module. */
    public boolean isImport(Path root) {
        return imported
                || (parts.size() > 2
                        && (Files.isDirectory(root.resolve(parts.getFirst()).resolve(parts.get(1)))
                                || Files.exists(root.resolve(parts.getFirst()).resolve(parts.get(1) + ".py"))));
    }

    private static List<String> split(String name) {
        return List.of(name.split("[.:]", -1));
    }

    private static boolean isPart(char c) {
        return c == '.' || c == ':' || c == '_' || Character.isLetterOrDigit(c);
    }
}
