package dev.deskhand.lsp.source;

import dev.deskhand.core.text.Texts;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** How replies name files: from the workspace where they are inside it, and never so that a name can pass for a line. */
public record FileNames(Path workspace) {
    private static final Pattern ORDINARY_START = Pattern.compile("[\\p{L}\\p{N}._/@]");

    public String of(Path file) {
        Path shown = file.startsWith(workspace) && !file.equals(workspace) ? workspace.relativize(file) : file;
        return safe(shown.toString().replace(File.separatorChar, '/'));
    }

    /** A URI that names no file, such as that of a class in a jar, stays a URI. */
    public String of(String uri) {
        return FileUri.toPath(uri).map(this::of).orElseGet(() -> safe(uri));
    }

    private static String safe(String name) {
        String quoted = Texts.quote(name);
        boolean plain = quoted.length() == name.length() + 2
                && ORDINARY_START.matcher(name).lookingAt()
                && name.equals(name.strip());
        return plain ? name : quoted;
    }
}
