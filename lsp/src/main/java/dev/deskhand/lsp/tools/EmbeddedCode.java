package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that a server does not read although they can use its language's symbols: components, notebooks, scripts. */
final class EmbeddedCode {
    private static final Map<String, Set<String>> EXTENSIONS = Map.of(
            "typescript", Set.of("vue", "svelte", "astro"),
            "python", Set.of("ipynb", "pyx"),
            "java", Set.of("kt", "scala", "groovy"),
            "kotlin", Set.of("java"));

    private EmbeddedCode() {}

    static boolean isIn(Path file, SourceText text, LanguageServerProcess server) {
        String language = server.spec().id();
        String interpreter = language.equals("typescript") ? "node" : language;
        return !server.isSource(file)
                && (EXTENSIONS.getOrDefault(language, Set.of()).contains(LanguageServerSpec.extensionOf(file))
                        || (text.line(0).startsWith("#!")
                                && text.line(0).matches(".*\\b" + Pattern.quote(interpreter) + "[\\d.]*\\b.*")));
    }
}
