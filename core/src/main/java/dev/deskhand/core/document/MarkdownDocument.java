package dev.deskhand.core.document;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown file: its YAML front matter, which may be absent, and the text after it. */
public record MarkdownDocument(DocumentNode front, String body) {
    private static final Pattern OPENING = Pattern.compile("\\A\\s*+(?<![^\n])---[ \t]*\n");
    private static final Pattern CLOSING = Pattern.compile("^---[ \t]*$", Pattern.MULTILINE);

    public static MarkdownDocument parse(Path file, String text) throws DocumentException {
        Matcher opening = OPENING.matcher(text);
        Matcher closing = CLOSING.matcher(text);
        if (!opening.find() || !closing.find(opening.end())) {
            return new MarkdownDocument(DocumentNode.missing(file), text.strip());
        }
        // The opening line is YAML's own start of a document, so the lines keep their numbers.
        return new MarkdownDocument(
                Documents.yaml(file, text.substring(0, closing.start())).requireMap(),
                text.substring(closing.end()).strip());
    }
}
