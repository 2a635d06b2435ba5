package dev.deskhand.lsp.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A text with its lines found. A line ends at LF, CRLF or CR, and the last line may be empty. */
public final class SourceText {
    private static final int MAX_LINE_CHARS = 200;

    private final String text;
    private final int[] starts;

    public SourceText(String text) {
        this(text, LineRule.PROTOCOL);
    }

    /** The text as a server sees it that ends lines elsewhere. */
    public SourceText(String text, LineRule rule) {
        this.text = text;
        var found = IntStream.builder().add(0);
        for (int i = 0; i < text.length(); i++) {
            if (rule.endsLine(text, i)) {
                found.add(i + 1);
            }
        }
        starts = found.build().toArray();
    }

    public String content() {
        return text;
    }

    public int lineCount() {
        return starts.length;
    }

    /** The line without its end; empty if there is no such line. */
    public String line(int number) {
        return number < 0 || number >= starts.length ? "" : text.substring(starts[number], endOf(number));
    }

    /** The index of a position. One beyond its line stands for the line's end, as the protocol has it. */
    public int offset(Position position) {
        if (position.getLine() >= starts.length) {
            return text.length();
        }
        int line = Math.max(0, position.getLine());
        return starts[line] + Math.clamp(position.getCharacter(), 0, endOf(line) - starts[line]);
    }

    public Position position(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        int line = found >= 0 ? found : -found - 2;
        return new Position(line, offset - starts[line]);
    }

    public Range range(int from, int to) {
        return new Range(position(from), position(to));
    }

    public Range whole() {
        return new Range(new Position(0, 0), position(text.length()));
    }

    public String slice(Range range) {
        int from = offset(range.getStart());
        return text.substring(from, Math.max(from, offset(range.getEnd())));
    }

    /** The line end that most lines have; empty for a text of one line. */
    public Optional<String> lineEnd() {
        return IntStream.range(1, starts.length)
                .mapToObj(next -> text.substring(endOf(next - 1), starts[next]))
                .collect(Collectors.groupingBy(end -> end, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /** The identifier that touches the position; empty if there is none. */
    public String wordAt(Position position) {
        int from = offset(position);
        int to = from;
        while (isWordPart(from - 1)) {
            from--;
        }
        while (isWordPart(to)) {
            to++;
        }
        return text.substring(from, to);
    }

    /** Where the name stands as a whole word. */
    public List<Range> occurrences(String name) {
        var found = new ArrayList<Range>();
        for (int at = text.indexOf(name); at >= 0 && !name.isEmpty(); at = text.indexOf(name, at + 1)) {
            int end = at + name.length();
            // A shell writes a variable's name with and without a dollar sign before it.
            boolean continued = isWordPart(at - 1) && text.charAt(at - 1) != '$';
            if (!continued && !isWordPart(end)) {
                found.add(new Range(position(at), position(end)));
            }
        }
        return found;
    }

    /** The position's line, to be quoted; of a very long one, the part around the position. */
    public String around(Position position) {
        String line = line(position.getLine());
        int from = line.length() <= MAX_LINE_CHARS
                ? 0
                : Math.clamp(position.getCharacter() - MAX_LINE_CHARS / 2L, 0, line.length());
        int to = Math.min(line.length(), from + MAX_LINE_CHARS);
        return (from > 0 ? "…" : "")
                + line.substring(from, to).stripTrailing().replaceAll("[\\v&&[^\\n]]", " ")
                + (to < line.length() ? "…" : "");
    }

    public boolean mentions(String name) {
        return !occurrences(name).isEmpty();
    }

    private boolean isWordPart(int index) {
        return index >= 0 && index < text.length() && Character.isJavaIdentifierPart(text.charAt(index));
    }

    private int endOf(int line) {
        if (line + 1 == starts.length) {
            return text.length();
        }
        int next = starts[line + 1];
        return next - (text.startsWith("\r\n", next - 2) ? 2 : 1);
    }
}
