package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import org.jspecify.annotations.Nullable;

/** Prints locations with the source that they point at. Each file is read once. */
final class SourceExcerpts {

    private final LspCall lsp;
    private final Map<String, Optional<SourceText>> texts = new HashMap<>();

    SourceExcerpts(LspCall lsp) {
        this.lsp = lsp;
    }

    /** False for a file that is gone, which some servers keep in their index. */
    static boolean exists(String uri) {
        return FileUri.toPath(uri).map(Files::exists).orElse(true);
    }

    /** A function or a type, and where it is. */
    String show(@Nullable SymbolKind kind, String name, @Nullable String detail, String uri, Range range) {
        return AnswerText.kind(kind) + " " + AnswerText.brief(name, 200) + AnswerText.optional(" — ", detail) + " "
                + show(uri, range);
    }

    /** The file and range, and below them the source line. */
    String show(String uri, Range range) {
        return lsp.name(uri) + " " + LspRanges.show(range)
                + textOf(uri).map(text -> "\n   " + line(text, range)).orElse("");
    }

    /** The position's line and those on either side, numbered, each after a line break. */
    static String withContext(SourceText text, Position position, int context) {
        var shown = new StringBuilder();
        int at = position.getLine();
        for (int n = Math.max(0, at - context); n <= at + context; n++) {
            if (n == at) {
                shown.append("\n > ").append(n).append(": ").append(text.around(position));
            } else if (!text.line(n).isBlank()) {
                shown.append("\n   ").append(n).append(": ").append(text.around(new Position(n, 0)));
            }
        }
        return shown.toString();
    }

    Optional<SourceText> textOf(String uri) {
        return texts.computeIfAbsent(uri, _ -> FileUri.toPath(uri).flatMap(this::read));
    }

    private Optional<SourceText> read(Path file) {
        try {
            return Optional.of(SourceFile.read(file).text());
        } catch (Failure unreadable) {
            lsp.omit(unreadable);
            return Optional.empty();
        }
    }

    static String line(SourceText text, Range range) {
        return line(text, range.getStart());
    }

    static String line(SourceText text, Position position) {
        return text.around(position).strip();
    }
}
