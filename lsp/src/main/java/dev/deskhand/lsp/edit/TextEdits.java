package dev.deskhand.lsp.edit;

import dev.deskhand.core.failure.Code;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** Applies the edits of one file, all of which count their positions in the text before any of them. */
public final class TextEdits {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    private TextEdits() {}

    /** The edited text. New lines get the text's own line end; insertions at one place keep their order. */
    public static String apply(SourceText text, List<? extends TextEdit> edits) {
        Optional<String> lineEnd = text.lineEnd();
        var result = new StringBuilder();
        int done = 0;
        TextEdit previous = null;
        for (TextEdit edit : inOrder(edits)) {
            int from = text.offset(edit.getRange().getStart());
            int to = text.offset(edit.getRange().getEnd());
            if (from < to && edit.equals(previous)) {
                continue;
            } else if (from < done || to < from || edit.getRange().getStart().getLine() > text.lineCount()) {
                throw EditPlan.refusal(
                        Code.PROTOCOL_ERROR,
                        "the server's edit at " + LspRanges.show(edit.getRange())
                                + " overlaps another or lies outside the file");
            }
            String added = Objects.toString(edit.getNewText(), "");
            result.append(text.content(), done, from)
                    .append(lineEnd.map(LINE_END.matcher(added)::replaceAll).orElse(added));
            done = to;
            previous = edit;
        }
        return result.append(text.content(), done, text.content().length()).toString();
    }

    /** Where a position is after edits that are in order. One in replaced text goes to the start of the new text. */
    static Position follow(Position position, List<TextEdit> edits) {
        int line = position.getLine();
        int character = position.getCharacter();
        for (TextEdit edit : edits.stream().distinct().toList().reversed()) {
            Position start = edit.getRange().getStart();
            Position end = edit.getRange().getEnd();
            if (LspRanges.ORDER.compare(end, position) <= 0) {
                String[] added = LINE_END.split(Objects.toString(edit.getNewText(), ""), -1);
                if (line == end.getLine()) {
                    int lastLineStart = added.length == 1 ? start.getCharacter() : 0;
                    character += lastLineStart + added[added.length - 1].length() - end.getCharacter();
                }
                line += start.getLine() + added.length - 1 - end.getLine();
            } else if (LspRanges.ORDER.compare(start, position) <= 0) {
                line = start.getLine();
                character = start.getCharacter();
            }
        }
        return new Position(line, character);
    }

    static List<TextEdit> inOrder(List<? extends TextEdit> edits) {
        var sorted = new ArrayList<TextEdit>(edits);
        sorted.sort(Comparator.comparing(
                TextEdit::getRange, LspRanges.BY_START.thenComparing(Range::getEnd, LspRanges.ORDER)));
        return sorted;
    }
}
