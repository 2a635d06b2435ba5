package dev.deskhand.lsp.edit;

import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.TextEdit;

/** One part of an edit, in the order that the server gave. */
public sealed interface EditStep {
    /** {@code before} is the text that the positions of the edits refer to. */
    record Edited(Path file, SourceText before, List<TextEdit> edits) implements EditStep {}

    record Created(Path file) implements EditStep {}

    record Renamed(Path from, Path to) implements EditStep {}

    record Deleted(Path file) implements EditStep {}
}
