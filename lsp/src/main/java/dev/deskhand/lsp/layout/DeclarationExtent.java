package dev.deskhand.lsp.layout;

import dev.deskhand.lsp.source.SourceText;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * A declaration as a person sees it, by offsets. Servers give less: often no comment, no keyword before a variable, or
 * only the name.
 *
 * @param start of the comments above it
 * @param decorators the start of the lines that decorate it, after those comments
 * @param head the start of the declaration proper
 * @param end after its last code, a closing semicolon or comma included
 * @param alone whether no other code shares its lines or its statement
 */
public record DeclarationExtent(int start, int decorators, int head, int end, boolean alone) {
    private static final int MAX_DECORATOR_LINES = 60;
    private static final Pattern DECORATOR =
            Pattern.compile("(?s)@(?!interface\\b)[\\w.:\\[\\]]+(\\(.*\\))?(\\s+@.*)?|#\\[.*]|\\[\\[.*]]");
    /** In C, the server's range may begin inside the brackets of a macro that stands for the type. */
    private static final Pattern MODIFIERS = Pattern.compile("[\\w\\s*&<>\\[\\].?@]*|[\\w\\s]*[A-Z_]{3}\\([\\w\\s]*");
    /** Comments that speak of the whole file, or divide it. */
    private static final Pattern UNATTACHED = Pattern.compile(
            "^#!|coding[:=]|^//!|go:build|<reference|@ts-(no)?check|eslint-disable\\s|^# (pyright|ruff|mypy|type|frozen_\\w+):"
                    + "|(?i:copyright|spdx-|@license|@file)|#\\s*(end)?region|[-=#]{8}");

    /** {@code given} is the range that the server gave, and {@code variable} whether it may be one name among several. */
    public static DeclarationExtent of(SourceText text, String extension, Range given, boolean variable) {
        var scanner = new CodeScanner(text.content(), extension);
        String content = text.content();
        int from = text.offset(given.getStart());
        int end = Math.max(from, text.offset(given.getEnd()));
        while (end > from && Character.isWhitespace(content.charAt(end - 1))) {
            end--;
        }
        int first = firstWord(text, given.getStart().getLine());
        String before = scanner.code(Math.min(first, from), from);
        int statement = scanner.statementEnd(end);
        String after = scanner.code(end, statement);
        String closing = scanner.code(statement, Math.max(statement, lineEnd(text, statement)));
        boolean amongNames = variable
                && ((after.startsWith(",") && !before.isEmpty())
                        || (after.equals(";")
                                && scanner.code(Math.max(0, first - 200), first).endsWith(","))
                        || after.endsWith(":"));
        if (amongNames || !MODIFIERS.matcher(before).matches() || !closing.isEmpty() || after.matches("(?s)[,;].+")) {
            return new DeclarationExtent(from, from, from, end, false);
        }
        int line = given.getStart().getLine();
        for (int above = line; above >= 0; above = lineAbove(text, scanner, line)) {
            line = above;
        }
        return divide(text, scanner, firstWord(text, line), statement);
    }

    /** The parts of a text that is one declaration. */
    static DeclarationExtent ofWhole(SourceText text, String extension) {
        return divide(
                text,
                new CodeScanner(text.content(), extension),
                firstWord(text, 0),
                text.content().length());
    }

    private static DeclarationExtent divide(SourceText text, CodeScanner scanner, int start, int end) {
        int decorators = nextCode(text, scanner, start, end);
        int head = decorators;
        while (head < end && decorates(scanner, head)) {
            head = nextCode(text, scanner, scanner.statementEnd(head), end);
        }
        return new DeclarationExtent(start, decorators, head, end, true);
    }

    private static int nextCode(SourceText text, CodeScanner scanner, int from, int end) {
        int at = from;
        while (at < end
                && (scanner.inComment(at)
                        || Character.isWhitespace(text.content().charAt(at)))) {
            at++;
        }
        return Math.min(at, end);
    }

    /** The first line of the comment or decorator that ends right above this line; -1 if there is none. */
    private static int lineAbove(SourceText text, CodeScanner scanner, int line) {
        if (line == 0 || text.line(line - 1).isBlank()) {
            return -1;
        }
        int above = line - 1;
        int end = firstWord(text, line);
        if (scanner.code(firstWord(text, above), end).isEmpty()) {
            while (above > 0 && scanner.inComment(text.offset(new Position(above, 0)) - 1)) {
                above--;
            }
            String comment = text.content().substring(firstWord(text, above), end);
            return scanner.inComment(firstWord(text, above))
                            && !UNATTACHED.matcher(comment).find()
                    ? above
                    : -1;
        }
        for (; above >= Math.max(0, line - MAX_DECORATOR_LINES); above--) {
            int at = firstWord(text, above);
            if (!scanner.inString(at) && !scanner.inComment(at) && decorates(scanner, at)) {
                int decorated = scanner.statementEnd(at);
                return decorated <= end && scanner.code(decorated, end).isEmpty() ? above : -1;
            }
        }
        return -1;
    }

    private static boolean decorates(CodeScanner scanner, int at) {
        String code = scanner.code(at, scanner.statementEnd(at));
        return DECORATOR.matcher(code).matches() && !code.endsWith("}") && !code.endsWith(";");
    }

    static int firstWord(SourceText text, int line) {
        return text.offset(new Position(line, Indentation.of(text.line(line)).length()));
    }

    static int lineEnd(SourceText text, int offset) {
        return text.offset(new Position(text.position(offset).getLine(), Integer.MAX_VALUE));
    }

    public Range range(SourceText text) {
        return new Range(text.position(start), text.position(end));
    }

    /** Its text, with the first line's indentation. */
    public String textIn(SourceText text) {
        return text.content().substring(alone ? start - text.position(start).getCharacter() : start, end);
    }
}
