package dev.deskhand.lsp.edit;

import dev.deskhand.lsp.source.EditorConfigRules;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.TextEdit;

/** Formatting options from {@code .editorconfig}. */
public final class FormattingStyle {
    private static final int USUAL_INDENT = 2;

    private FormattingStyle() {}

    /** Where no {@code .editorconfig} says otherwise, two spaces. */
    public static FormattingOptions of(Path file) {
        Map<String, String> rules = EditorConfigRules.of(file);
        boolean tabs = "tab".equals(rules.get("indent_style"));
        int size = (tabs ? Stream.of("tab_width", "indent_size") : Stream.of("indent_size", "tab_width"))
                .map(key -> rules.getOrDefault(key, ""))
                .filter(value -> value.matches("[1-9][0-9]?"))
                .map(Integer::valueOf)
                .findFirst()
                .orElse(USUAL_INDENT);
        var options = new FormattingOptions(size, !tabs);
        if ("true".equals(rules.get("trim_trailing_whitespace"))) {
            options.setTrimTrailingWhitespace(true);
        }
        if ("true".equals(rules.get("insert_final_newline"))) {
            options.setInsertFinalNewline(true);
        }
        return options;
    }

    /** The edits, with the final line end that the options ask for and that most servers leave out. */
    public static List<TextEdit> finish(SourceText text, List<TextEdit> edits, FormattingOptions options) {
        String result = TextEdits.apply(text, edits);
        if (!options.isInsertFinalNewline() || result.isEmpty() || result.endsWith("\n") || result.endsWith("\r")) {
            return edits;
        }
        return List.of(new TextEdit(text.whole(), result + "\n"));
    }
}
