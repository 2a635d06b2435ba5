package dev.deskhand.lsp.layout;

import dev.deskhand.lsp.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** Edits around one declaration, leaving indentation and blank lines as its neighbours have them. */
public final class DeclarationEditor {
    private final SourceText text;
    private final String extension;
    private final DeclarationExtent old;
    private final int firstLine;
    private final int lastLine;
    private final String depth;

    public DeclarationEditor(SourceText text, String extension, DeclarationExtent old) {
        this.text = text;
        this.extension = extension;
        this.old = old;
        firstLine = text.position(old.start()).getLine();
        lastLine = text.position(old.end()).getLine();
        depth = Indentation.of(text.line(text.position(old.head()).getLine()));
    }

    /** @param kept the parts of the old declaration that stay, because the new one has none of their kind */
    public record Replacement(TextEdit edit, List<String> kept) {}

    public Replacement replace(String code) {
        var fresh = new SourceText(indented(code));
        DeclarationExtent parts = DeclarationExtent.ofWhole(fresh, extension);
        String comments = fresh.content().substring(parts.start(), parts.decorators());
        String rest = fresh.content().substring(parts.decorators());
        var kept = new ArrayList<String>();
        if (comments.isEmpty() && old.start() < old.decorators()) {
            comments = text.content().substring(old.start(), old.decorators());
            kept.add("comment");
        }
        if (parts.decorators() == parts.head() && !rest.startsWith("@") && old.decorators() < old.head()) {
            rest = text.content().substring(old.decorators(), old.head()) + rest;
            kept.add("decorators");
        }
        return new Replacement(edit(old.start(), old.end(), comments + (listed() ? withComma(rest) : rest)), kept);
    }

    public TextEdit insertBefore(String code) {
        String added = listed() ? withComma(indented(code)) : indented(code);
        return old.alone()
                ? edit(startOf(firstLine), startOf(firstLine), added + "\n".repeat(gapFor(added) + 1))
                : edit(old.start(), old.start(), added.strip() + " ");
    }

    public TextEdit insertAfter(String code) {
        String added = listed() ? withComma(indented(code)) : indented(code);
        if (!old.alone()) {
            return edit(old.end(), old.end(), " " + added.strip());
        }
        int end = DeclarationExtent.lineEnd(text, old.end());
        int gap = gapFor(added);
        int lacking = isLast() ? 0 : Math.max(0, gap - blanksFrom(lastLine, 1));
        String comma = !listed() && previousCode().endsWith(",") && isLast() && !endsWith(';') ? "," : "";
        return edit(
                old.end(),
                end,
                comma + text.content().substring(old.end(), end) + "\n".repeat(gap + 1) + added + "\n".repeat(lacking));
    }

    public TextEdit delete() {
        if (!old.alone()) {
            return deleteAmongOthers();
        }
        int above = blanksFrom(firstLine, -1);
        int below = blanksFrom(lastLine, 1);
        boolean first = firstLine == above
                || Indentation.of(text.line(firstLine - above - 1)).length() < depth.length();
        if (first
                && isLast()
                && !depth.isEmpty()
                && extension.startsWith("py")
                && previousCode().endsWith(":")) {
            return edit(old.start(), DeclarationExtent.lineEnd(text, old.end()), "pass");
        }
        // Between two neighbours the wider gap stays. At either end of a block, the gap towards that end does.
        return isLast() || (!first && above < below)
                ? edit(startOf(firstLine - above), startOf(lastLine + 1), "")
                : edit(startOf(firstLine), startOf(lastLine + below + 1), "");
    }

    private TextEdit deleteAmongOthers() {
        String content = text.content();
        Matcher next = Pattern.compile("\\s*,\\s*").matcher(content).region(old.end(), content.length());
        if (next.lookingAt()) {
            return edit(old.start(), next.end(), "");
        }
        String before = content.substring(0, old.start()).stripTrailing();
        return edit(before.endsWith(",") ? before.length() - 1 : old.start(), old.end(), "");
    }

    /** The blank lines between a new declaration and this one. */
    private int gapFor(String added) {
        int usual = isLast() ? blanksFrom(firstLine, -1) : blanksFrom(lastLine, 1);
        boolean block = added.contains("\n") || text.position(old.head()).getLine() < lastLine;
        if (extension.startsWith("py") && depth.isEmpty() && added.matches("(?sm).*^(async def|def|class) .*")) {
            return 2;
        }
        return block ? Math.clamp(usual, 1, 2) : Math.min(usual, Math.min(blanksFrom(firstLine, -1), 1));
    }

    /** Whether nothing follows it in its block. */
    private boolean isLast() {
        int next = lastLine + blanksFrom(lastLine, 1) + 1;
        return next >= text.lineCount() || Indentation.of(text.line(next)).length() < depth.length();
    }

    private int blanksFrom(int line, int direction) {
        return (int) IntStream.iterate(
                        line + direction,
                        n -> n >= 0 && n < text.lineCount() && text.line(n).isBlank(),
                        n -> n + direction)
                .count();
    }

    private String previousCode() {
        return new CodeScanner(text.content(), extension).code(0, old.start());
    }

    /** Whether it is an entry of a list, such as an enum's. */
    private boolean listed() {
        return old.alone() && endsWith(',');
    }

    private boolean endsWith(char last) {
        return old.end() > 0 && text.content().charAt(old.end() - 1) == last;
    }

    private String withComma(String code) {
        return new CodeScanner(code, extension).code(0, code.length()).endsWith(",") ? code : code + ",";
    }

    private String indented(String code) {
        return Indentation.move(code, extension, depth, Indentation.stepIn(text.content()));
    }

    private int startOf(int line) {
        return text.offset(new Position(line, 0));
    }

    private TextEdit edit(int from, int to, String replacement) {
        return new TextEdit(new Range(text.position(from), text.position(to)), replacement);
    }
}
