package dev.deskhand.lsp.edit;

import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.TextEdit;

/** One part of an edit, in the order that the server gave. */
public sealed interface Step {
    /** {@code before} is the text that the positions of the edits refer to. */
    record Edited(Path file, SourceText before, List<TextEdit> edits) implements Step {}

    record Created(Path file) implements Step {}

    record Renamed(Path from, Path to) implements Step {}

    record Deleted(Path file) implements Step {}
}
