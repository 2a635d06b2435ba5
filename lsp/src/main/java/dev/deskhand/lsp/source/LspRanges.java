package dev.deskhand.lsp.source;

import java.util.Comparator;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Comparing and printing positions. */
public final class LspRanges {
    public static final Comparator<Position> ORDER =
            Comparator.comparingInt(Position::getLine).thenComparingInt(Position::getCharacter);
    public static final Comparator<Range> BY_START = Comparator.comparing(Range::getStart, ORDER);

    private LspRanges() {}

    /** Ranges that only touch count too, since a cursor is an empty range. */
    public static boolean meet(Range a, Range b) {
        return ORDER.compare(a.getStart(), b.getEnd()) <= 0 && ORDER.compare(b.getStart(), a.getEnd()) <= 0;
    }

    public static String show(Position position) {
        return "L" + position.getLine() + ":" + position.getCharacter();
    }

    public static String show(Range range) {
        return show(range.getStart()) + "-" + show(range.getEnd());
    }
}
