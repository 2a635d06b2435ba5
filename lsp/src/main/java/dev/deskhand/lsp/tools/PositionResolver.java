package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.util.Objects;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Turns the arguments that say where into the protocol's positions and ranges. */
final class PositionResolver {
    private PositionResolver() {}

    static Position of(DocumentQuery query, LspArguments.Cursor cursor) {
        return cursor.symbol() == null
                ? exact(query.text(), cursor)
                : new SymbolLocator(query, cursor.symbol()).find(cursor).getStart();
    }

    /** For a symbol, the end of its name. */
    static Position after(DocumentQuery query, LspArguments.Cursor cursor) {
        return cursor.symbol() == null
                ? exact(query.text(), cursor)
                : new SymbolLocator(query, cursor.symbol()).findUse(cursor).getEnd();
    }

    /** For a symbol, the start of the arguments that it is called with. */
    static Position inCall(DocumentQuery query, LspArguments.Cursor cursor) {
        Position end = after(query, cursor);
        int bracket = query.text().line(end.getLine()).indexOf('(', end.getCharacter());
        return cursor.symbol() == null || bracket < 0 ? end : new Position(end.getLine(), bracket + 1);
    }

    /** For a symbol, its name. */
    static Range of(DocumentQuery query, LspArguments.Span span) {
        return span.symbol() == null
                ? exact(query.text(), span)
                : new SymbolLocator(query, span.symbol()).find(cursorOf(span));
    }

    /** For a symbol, its whole declaration. */
    static Range around(DocumentQuery query, LspArguments.Span span) {
        Range range = of(query, span);
        return span.symbol() == null ? range : new SymbolLocator(query, span.symbol()).extent(range);
    }

    static Range lines(SourceText text, int first, int last) {
        return new Range(
                new Position(first, 0), new Position(last, text.line(last).length()));
    }

    private static LspArguments.Cursor cursorOf(LspArguments.Span span) {
        return new LspArguments.Cursor(
                span.symbol(), span.line() != null ? span.line() : span.startLine(), span.startChar());
    }

    private static Position exact(SourceText text, LspArguments.Cursor cursor) {
        if (cursor.line() == null || cursor.character() == null) {
            throw Failure.invalid("no position is given", "give symbol, or both line and character");
        }
        int length = text.line(existing(text, cursor.line())).length();
        if (cursor.character() > length) {
            throw Failure.invalid(
                    "line " + cursor.line() + " ends at character " + length + ": `"
                            + SourceExcerpts.line(text, new Position(cursor.line(), 0)) + "`",
                    "count both from 0, or give symbol");
        }
        return new Position(cursor.line(), cursor.character());
    }

    /** A missing character stands for the edge of its line, and an end beyond the file for the file's end. */
    static Range exact(SourceText text, LspArguments.Span span) {
        Integer first = span.startLine() != null ? span.startLine() : span.line();
        if (first == null) {
            throw Failure.invalid("no range is given", "give symbol, or startLine and as much of the rest as you need");
        }
        int from = text.offset(new Position(existing(text, first), Objects.requireNonNullElse(span.startChar(), 0)));
        int to = text.offset(new Position(
                Objects.requireNonNullElse(span.endLine(), first),
                Objects.requireNonNullElse(span.endChar(), Integer.MAX_VALUE)));
        if (to < from) {
            throw Failure.invalid("the range ends before it starts", "swap its ends");
        }
        return new Range(text.position(from), text.position(to));
    }

    private static int existing(SourceText text, int line) {
        if (line >= text.lineCount()) {
            throw Failure.invalid(
                    "line " + line + " is past the file's last line, " + (text.lineCount() - 1),
                    "count lines from 0, or give symbol");
        }
        return line;
    }
}
