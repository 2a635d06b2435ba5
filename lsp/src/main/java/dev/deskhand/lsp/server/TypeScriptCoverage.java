package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files in which TypeScript looks for less than the project's build would. */
final class TypeScriptCoverage {
    private static final Pattern OPENING_COMMENTS =
            Pattern.compile("(?s)(?:\\s++|#![^\\n]*+|//[^\\n]*+|/\\*.*?\\*/)*+");
    private static final Pattern DIRECTIVE = Pattern.compile("(?m)^\\s*///?\\s*@ts-(no)?check\\b");
    private static final Pattern DECLARATIONS = Pattern.compile("\\.d\\.[cm]?ts$");
    private static final Set<String> JAVASCRIPT = Set.of("js", "jsx", "mjs", "cjs");

    private TypeScriptCoverage() {}

    /** {@code project} is what tsserver calls the document's project, which is a file's path if it has one. */
    static Optional<CheckGap> gap(OpenDocument document, String project, Path root) {
        Optional<Path> config =
                Optional.of(project).filter(name -> name.endsWith(".json")).map(Path::of);
        Matcher opening = OPENING_COMMENTS.matcher(document.text().content());
        Optional<Boolean> asked = DIRECTIVE
                .matcher(opening.lookingAt() ? opening.group() : "")
                .results()
                .map(directive -> directive.group(1) == null)
                .reduce((_, last) -> last);
        if (asked.equals(Optional.of(false))) {
            return CheckGap.syntaxOnly("it begins with `@ts-nocheck`");
        } else if (asked.isEmpty()
                && JAVASCRIPT.contains(LanguageServerSpec.extensionOf(document.path()))
                && !isOn(config, "checkJs")) {
            return CheckGap.syntaxOnly("JavaScript needs `checkJs` or `// @ts-check`");
        } else if (DECLARATIONS.matcher(document.path().toString()).find() && isOn(config, "skipLibCheck")) {
            return CheckGap.syntaxOnly("`skipLibCheck` is on");
        } else if (config.isEmpty() && hasProjectAbove(document.path(), root)) {
            return Optional.of(new CheckGap(CheckGap.Extent.DEFAULT_OPTIONS, "no tsconfig.json includes it"));
        }
        return Optional.empty();
    }

    private static boolean hasProjectAbove(Path file, Path root) {
        return ToolConfigFile.ancestors(requireNonNull(file.getParent()))
                .takeWhile(folder -> folder.startsWith(root))
                .anyMatch(folder -> Files.exists(folder.resolve("tsconfig.json")));
    }

    private static boolean isOn(Optional<Path> config, String option) {
        return config.flatMap(file -> ToolConfigFile.read(file).inherited("/compilerOptions/" + option))
                .map(setting -> setting.content().booleanValue(false))
                .orElse(false);
    }
}
