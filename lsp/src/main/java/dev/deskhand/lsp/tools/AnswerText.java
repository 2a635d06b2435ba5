package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.layout.LineChanges;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** The shapes that answers share. */
final class AnswerText {
    private static final int MAX_PREVIEW_CHARS = 8_000;
    private static final int MAX_CELL_CHARS = 2_000;

    private AnswerText() {}

    static Result page(String text, LspArguments.Page page) {
        return Result.of("", TextExcerpt.of(text, page.offset(), page.maxChars()));
    }

    /** Counts the entries and puts one on each line. {@code noun} is singular, and takes a plain "s". */
    static Result of(String noun, Stream<String> found, LspArguments.Page page) {
        List<String> entries = found.toList();
        String text = entries.isEmpty()
                ? "No " + noun + "s found."
                : Texts.count(entries.size(), noun) + ":\n" + String.join("\n", entries);
        return page(text, page).with("count", entries.size());
    }

    static Result numbered(String noun, List<String> entries, LspArguments.Page page) {
        return of(noun, IntStream.range(0, entries.size()).mapToObj(i -> (i + 1) + ". " + entries.get(i)), page);
    }

    /** An edit that was not written. */
    static Result preview(String heading, LineChanges changes) {
        TextExcerpt shown = TextExcerpt.of(changes.toString(), 0, MAX_PREVIEW_CHARS);
        return Result.of(heading + "\n" + Texts.fenced("diff", shown.body()))
                .omitting(shown.rest(""))
                .with("applied", false);
    }

    static String header(String... titles) {
        return row((Object[]) titles) + "\n" + "|---".repeat(titles.length) + "|";
    }

    static String row(Object... cells) {
        return Arrays.stream(cells)
                .map(cell -> brief(cell.toString(), MAX_CELL_CHARS).replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    /** The text on one line, with runs of space closed up. */
    static String brief(String text, int maxChars) {
        return Texts.cut(Texts.oneLine(text).replaceAll("[ \\u00a0]{2,}", " ").strip(), maxChars);
    }

    /** The text after its lead-in; nothing if there is no text. */
    static String optional(String leadIn, @Nullable String text) {
        return text == null || text.isBlank() ? "" : leadIn + brief(text, 300);
    }

    /** Kinds that are newer than LSP4J arrive as null. */
    static String kind(@Nullable Enum<?> kind) {
        return kind == null ? "Unknown" : kind.name();
    }

    static String plain(@Nullable Either<String, MarkupContent> text) {
        return text == null ? "" : Objects.toString(text.map(Function.identity(), MarkupContent::getValue), "");
    }
}
