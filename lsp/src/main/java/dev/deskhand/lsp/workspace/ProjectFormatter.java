package dev.deskhand.lsp.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.ProjectPrograms;
import dev.deskhand.lsp.catalogue.ProjectStyle;
import dev.deskhand.lsp.layout.PartialFormatting;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;

/** Runs the formatter that a project has chosen. It reads and writes through pipes, and so touches no file. */
public final class ProjectFormatter {
    private final LspCall lsp;
    private final ProjectStyle style;
    private final SourceFile source;

    public ProjectFormatter(LspCall lsp, ProjectStyle style, SourceFile source) {
        this.lsp = lsp;
        this.style = style;
        this.source = source;
    }

    /** The file's text when formatted; with {@code range}, only in those lines. */
    public String format(Optional<Range> range) {
        String use = "by its " + lsp.name(style.config()) + ", this project formats with";
        List<String> arguments = arguments(range)
                .orElseThrow(() -> new Failure(
                        Code.NOT_SUPPORTED,
                        use + " " + style.program() + ", which Deskhand cannot run",
                        "run the project's own format command"));
        var programs = new ProjectPrograms(lsp.caller(), lsp.root());
        var command = new ArrayList<>(
                List.of(programs.require(style.program(), source.path(), use).toString()));
        command.addAll(arguments);
        if (style.scripted()) {
            programs.requireTrust(use + " " + style.program() + ", whose configuration can run code");
        }
        String before = source.text().content();
        byte[] output = new ProgramRun(lsp, folder(), lsp.caller().environment().with("NO_COLOR", "1"))
                .output(command, before.getBytes(UTF_8));
        // Some print nothing for a file that they are told to leave alone.
        String after = output.length == 0 ? before : new String(output, UTF_8);
        if (!beyondAscii(after).equals(beyondAscii(before))) {
            throw new Failure(
                    Code.PROTOCOL_ERROR,
                    style.program() + " altered characters beyond ASCII, as some versions do when they write to a pipe",
                    "nothing was written; run it on the file yourself");
        }
        return range.filter(_ -> !takesRange())
                .map(lines -> PartialFormatting.within(
                        before,
                        after,
                        lines.getStart().getLine(),
                        lines.getEnd().getLine()))
                .orElse(after);
    }

    private static Set<Integer> beyondAscii(String text) {
        return text.codePoints()
                .filter(c -> c > 127 && !Character.isSpaceChar(c))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Prettier looks for its list of ignored files only where it is run. */
    private Path folder() {
        Path configured = requireNonNull(style.config().getParent());
        return ToolConfigFile.ancestors(requireNonNull(source.path().getParent()))
                .takeWhile(folder -> folder.startsWith(configured) || folder.startsWith(lsp.root()))
                .filter(folder -> style.program().equals("prettier") && Files.exists(folder.resolve(".prettierignore")))
                .findFirst()
                .orElse(configured);
    }

    /** Part of a change of indentation would change what Python means, so these pick the lines themselves. */
    private boolean takesRange() {
        return Set.of("ruff", "black", "yapf").contains(style.program());
    }

    private Optional<List<String>> arguments(Optional<Range> range) {
        String file = source.path().toString();
        BiFunction<String, Integer, Stream<String>> lines = (flag, beyond) -> range.stream()
                .map(part -> flag + (part.getStart().getLine() + 1) + "-"
                        + (part.getEnd().getLine() + 1 + beyond));
        Stream<String> arguments = switch (style.program()) {
            case "biome" -> Stream.of("format", "--colors=off", "--stdin-file-path=" + file);
            // Left to search, it might find another configuration than the one that was seen to load no code.
            case "prettier" -> Stream.of("--config", style.config().toString(), "--stdin-filepath", file);
            case "oxfmt" -> Stream.of("--stdin-filepath", file);
            case "dprint" -> Stream.of("fmt", "--stdin", file);
            case "deno" -> Stream.of("fmt", "--ext", LanguageServerSpec.extensionOf(source.path()), "-");
            case "stylua" -> Stream.of("--stdin-filepath", file, "-");
            case "ruff" ->
                Stream.concat(
                        Stream.of("format", "--force-exclude", "--no-cache", "--stdin-filename", file),
                        lines.apply("--range=", 1));
            case "black" ->
                Stream.concat(Stream.of("--quiet", "--stdin-filename", file, "-"), lines.apply("--line-ranges=", 0));
            case "yapf" -> lines.apply("--lines=", 0);
            default -> null;
        };
        return Optional.ofNullable(arguments).map(Stream::toList);
    }
}
