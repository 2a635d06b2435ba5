package dev.deskhand.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that a call has named for its picture or document. Unless asked to, it replaces only what Deskhand itself last
 * wrote there, which a digest in the output folder tells.
 */
public record NamedOutput(Path workspace, Path file, boolean overwrite) {
    private static final String AREA = "saved";

    /** Fails at once for a path that {@link WorkspacePath#forOutput} refuses, or that holds the user's own file. */
    public static NamedOutput at(Path workspace, String given, List<String> endings, boolean overwrite) {
        var output = new NamedOutput(workspace, WorkspacePath.forOutput(workspace, given, endings), overwrite);
        output.requireReplaceable();
        return output;
    }

    public Path save(OutputFolders outputs, byte[] content) {
        requireReplaceable();
        var _ = outputs.saveAs(file, content);
        // Without the digest, the next call merely has to ask.
        var _ = Failure.tolerating(() -> outputs.saveAs(
                outputs.folder(workspace, AREA).resolve(key()),
                Digests.of(content).getBytes(UTF_8)));
        return file;
    }

    private void requireReplaceable() {
        if (!overwrite && Files.exists(file) && !isOurs()) {
            throw Failure.invalid(
                    file + " exists, and Deskhand did not write it",
                    "give another path, or overwrite: true to replace it");
        }
    }

    private boolean isOurs() {
        try {
            String recorded =
                    Utf8.read(workspace.resolve(OutputFolders.OUT).resolve(AREA).resolve(key()));
            return recorded.equals(Digests.of(Files.readAllBytes(file)));
        } catch (IOException _) {
            return false;
        }
    }

    private String key() {
        return Digests.fileName(workspace.relativize(file).toString());
    }
}
