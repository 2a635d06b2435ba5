package dev.deskhand.lsp.layout;

import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Finds all of a function's definitions. Of a property's getter and setter, or of overloads, pyright lists only one. */
public final class PythonDefinitions {
    private PythonDefinitions() {}

    /** A definition, and the name in it. */
    public record Definition(Range whole, Range name) {}

    /** Those with the name and the depth of the listed one, inside the same class or function. */
    public static List<Definition> like(SourceText text, Range listedName, Range scope) {
        var scanner = new CodeScanner(text.content(), "py");
        String name = text.slice(listedName);
        String depth = Indentation.of(text.line(listedName.getStart().getLine()));
        var found = new ArrayList<Definition>();
        for (Range occurrence : text.occurrences(name)) {
            int line = occurrence.getStart().getLine();
            String before = text.line(line).substring(0, occurrence.getStart().getCharacter());
            if (before.matches(Pattern.quote(depth) + "(async\\s+)?def\\s+")
                    && LspRanges.meet(scope, occurrence)
                    && !scanner.inString(text.offset(occurrence.getStart()))) {
                var start = new Position(line, depth.length());
                found.add(new Definition(new Range(start, endOfBlock(text, scanner, start)), occurrence));
            }
        }
        return found;
    }

    private static Position endOfBlock(SourceText text, CodeScanner scanner, Position start) {
        Position end = text.position(scanner.statementEnd(text.offset(start)));
        for (int line = end.getLine() + 1; line < text.lineCount(); line = Math.max(line, end.getLine()) + 1) {
            int first = DeclarationExtent.firstWord(text, line);
            if (text.line(line).isBlank() || scanner.inComment(first)) {
                continue;
            } else if (Indentation.of(text.line(line)).length() <= start.getCharacter()) {
                break;
            }
            end = text.position(scanner.statementEnd(first));
        }
        return end;
    }
}
