package dev.deskhand.lsp.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.TextExcerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The arguments of the tools. */
final class LspArguments {
    static final String FORCE = "Write although it adds errors";

    static final String PREVIEW = "False only previews";

    private LspArguments() {}

    record None() {}

    /** A position, or a name that stands for one. */
    @CamelCase
    record Cursor(
            @Arg("Name to point at, instead of character") @Nullable
            String symbol,

            @Arg(value = "From 0", min = 0) @Nullable Integer line,
            @Arg(min = 0) @Nullable Integer character) {}

    /** A range, whole lines, or a name that stands for a range. */
    @CamelCase
    record Span(
            @Arg(value = "From 0", min = 0) @Nullable Integer startLine,
            @Arg(min = 0) @Nullable Integer startChar,
            @Arg(min = 0) @Nullable Integer endLine,
            @Arg(min = 0) @Nullable Integer endChar,

            @Arg("Name to cover, instead of a range") @Nullable
            String symbol,

            @Arg(value = "Line of symbol", min = 0) @Nullable
            Integer line) {}

    record Page(
            @Arg(value = "Continues a long answer", orElse = "0", min = 0)
            int offset,

            @Arg(orElse = "" + TextExcerpt.DEFAULT_CHARS, min = 100)
            int maxChars) {}

    @CamelCase
    record InFile(@Arg String filePath, @Inline Page page) {}

    @CamelCase
    record At(
            @Arg @Nullable String filePath,
            @Inline Cursor cursor,
            @Inline Page page) {}

    @CamelCase
    record Over(
            @Arg String filePath, @Inline Span span, @Inline Page page) {}

    @CamelCase
    record Formatting(
            @Arg(value = PREVIEW, orElse = "true") boolean apply,

            @Arg(value = "Format even in a style that is not the project's", orElse = "false")
            boolean force) {}

    @CamelCase
    record Whole(@Arg String filePath, @Inline Formatting how) {}

    @CamelCase
    record Part(
            @Arg String filePath, @Inline Span span, @Inline Formatting how) {}

    @CamelCase
    record Restart(@Arg("Such as typescript") String languageId) {}

    record Patience(
            @Arg(value = "Default 45000", min = 1, max = 600_000) @Nullable
            Integer timeoutMs) {}

    /** From the worst to the mildest. */
    enum Severity {
        ERROR,
        WARNING,
        INFORMATION,
        HINT,
        ALL
    }

    @CamelCase
    record Problems(
            @Arg @Nullable String filePath,

            @Arg(value = "This level and worse", orElse = "all")
            Severity severity,

            @Arg(value = "Only what is new in files changed since you last asked, and in their users", orElse = "false")
            boolean changed,

            @Inline Patience patience,

            @Inline Page page) {}

    @CamelCase
    record Completion(
            @Arg String filePath,
            @Inline Cursor cursor,
            @Arg(orElse = "20", min = 1, max = 100) int maxItems,

            @Arg(value = "Items to skip", orElse = "0", min = 0)
            int offset) {}

    @CamelCase
    record References(
            @Arg @Nullable String filePath,
            @Inline Cursor cursor,
            @Arg(orElse = "true") boolean includeDeclaration,
            @Arg(orElse = "0", min = 0, max = 10) int contextLines,
            @Inline Page page) {}

    record Query(
            @Arg("A name, part of one, or Class.member") String query,

            @Arg(value = "Add the source of exact matches", orElse = "false")
            boolean includeBody,

            @Inline Within within,
            @Inline Page page) {}

    @CamelCase
    record Within(
            @Arg("Only exact matches in this file") @Nullable
            String filePath) {}

    @CamelCase
    record Outline(
            @Arg String filePath,

            @Arg(value = "1 is the top level only", min = 1) @Nullable
            Integer depth,

            @Arg(value = "Also what is inside functions", orElse = "false")
            boolean locals,

            @Inline Page page) {}

    enum SymbolAction {
        REPLACE,
        INSERT_BEFORE,
        INSERT_AFTER,
        DELETE
    }

    @CamelCase
    record SymbolEdit(
            @Arg("A name, or Class.member") String symbol,
            @Arg SymbolAction action,

            @Arg("A whole declaration, at any indentation") @Nullable
            String text,

            @Arg("If the name is declared in several files") @Nullable
            String filePath,

            @Arg(value = "Picks an overload; from 0", min = 0) @Nullable
            Integer line,

            @Arg(value = PREVIEW, orElse = "true") boolean apply,
            @Arg(value = FORCE, orElse = "false") boolean force) {}

    @CamelCase
    record Rename(
            @Arg @Nullable String filePath,
            @Inline Cursor cursor,
            @Arg(max = 1000) String newName,
            @Arg(value = "Write the edit", orElse = "false") boolean apply,
            @Arg(value = FORCE, orElse = "false") boolean force,

            @Arg(value = "Also the mentions that a preview lists as unresolved", orElse = "false")
            boolean includeUnresolved,

            @Inline Page page) {}

    @CamelCase
    record Move(
            @Arg("A file or folder") String filePath,
            @Arg String newPath,
            @Arg(value = FORCE, orElse = "false") boolean force) {}

    @CamelCase
    record Actions(
            @Arg String filePath,
            @Inline Span span,
            @Arg("Prefix, such as quickfix") @Nullable String kind,
            @Inline Page page) {}

    @CamelCase
    record Execute(
            @Arg String filePath,
            @Inline Span span,
            @Arg("The action's title, or part of it") String title,
            @Arg(value = FORCE, orElse = "false") boolean force) {}

    @CamelCase
    record Calls(
            @Arg("From an earlier answer; or give filePath and symbol") @Nullable
            ObjectNode item,

            @Arg @Nullable String filePath,
            @Inline Cursor cursor,
            @Inline Page page) {}

    @CamelCase
    record Selections(
            @Arg String filePath,
            @Arg(min = 1, max = 50) List<Cursor> positions,
            @Inline Page page) {}
}
