package dev.deskhand.lsp.catalogue;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The built-in servers with the configured ones over them. A configured server wins an extension. */
public final class KnownLanguageServers {
    private static final String RUFF = "ruff";
    private static final List<LanguageServerSpec> BUILT_IN = List.of(
            builtIn("typescript", "ts tsx js jsx mjs cjs mts cts", "typescript-language-server --stdio"),
            builtIn("python", "py pyi", "pyright-langserver --stdio"),
            builtIn("go", "go", "gopls"),
            builtIn("rust", "rs", "rust-analyzer"),
            builtIn("c", "c h", "clangd"),
            builtIn("cpp", "cpp cc cxx hpp hh hxx", "clangd"),
            builtIn(
                    "java",
                    "java",
                    "jdtls --jvm-arg=-Djava.import.generatesMetadataFilesAtProjectRoot=false -data "
                            + LanguageServerSpec.DATA_FOLDER),
            builtIn("ruby", "rb", "solargraph stdio"),
            builtIn("bash", "sh bash zsh ksh", "bash-language-server start"),
            builtIn("lua", "lua", "lua-language-server --preview"),
            builtIn("kotlin", "kt kts", "kotlin-lsp --stdio"),
            builtIn(RUFF, "py pyi", "ruff server"));

    private final List<LanguageServerSpec> specs = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private final Set<String> configured;

    public KnownLanguageServers(LspSettings settings) {
        configured = settings.servers().keySet();
        settings.servers().forEach((id, entry) -> {
            if (entry.enabled()) {
                configure(id, entry);
            }
        });
        for (LanguageServerSpec spec : BUILT_IN) {
            if (!settings.servers().containsKey(spec.id())) {
                specs.add(spec);
            }
        }
    }

    public List<LanguageServerSpec> all() {
        return List.copyOf(specs);
    }

    public List<LanguageServerSpec> installed(Caller caller) {
        return specs.stream()
                .filter(spec -> spec.orSubstitute(caller).find(caller).isPresent())
                .toList();
    }

    /** The configured servers that cannot be used, each with the cause. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The servers that add to the file's own: those that the user listed, and Ruff where the project uses it. */
    public List<LanguageServerSpec> beside(Path file, Path root) {
        return specs.stream()
                .filter(spec -> spec.beside() && spec.takes(file))
                .filter(spec -> configured.contains(spec.id()) || ProjectStyle.usesRuff(file, root))
                .toList();
    }

    public Optional<LanguageServerSpec> taking(Path file) {
        return specs.stream().filter(spec -> !spec.beside() && spec.takes(file)).findFirst();
    }

    public LanguageServerSpec forFile(Path file) {
        return taking(file).orElseThrow(() -> {
            String extension = LanguageServerSpec.extensionOf(file);
            return new Failure(
                    Code.NO_LANGUAGE_SERVER,
                    "no language server is set for " + (extension.isEmpty() ? file : "." + extension + " files")
                            + problems.stream().map(" (%s)"::formatted).collect(Collectors.joining()),
                    "use a text search, or ask the user to add one under lsp.servers"
                            + " (in a project it needs `deskhand trust`)");
        });
    }

    private void configure(String id, LspSettings.Entry entry) {
        Optional<LanguageServerSpec> base =
                BUILT_IN.stream().filter(spec -> spec.id().equals(id)).findFirst();
        var command = Optional.ofNullable(entry.command()).or(() -> base.map(LanguageServerSpec::command));
        var extensions = Optional.ofNullable(entry.extensions()).or(() -> base.map(LanguageServerSpec::extensions));
        if (command.isEmpty() || extensions.isEmpty()) {
            problems.add("lsp.servers." + id + " needs both command and extensions");
            return;
        }
        List<String> bare = extensions.get().stream()
                .map(written -> written.substring(written.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT))
                .toList();
        specs.add(new LanguageServerSpec(
                id,
                bare,
                command.get(),
                entry.env(),
                entry.initializationOptions(),
                entry.settings(),
                Objects.requireNonNullElse(entry.beside(), isLinter(command.get()))));
    }

    private static LanguageServerSpec builtIn(String id, String extensions, String command) {
        return new LanguageServerSpec(
                id,
                List.of(extensions.split(" ")),
                List.of(command.split(" ")),
                Map.of(),
                Json.object(),
                Json.object(),
                id.equals(RUFF));
    }

    private static boolean isLinter(List<String> command) {
        return command.stream().anyMatch(word -> word.matches("(.*[/\\\\])?(ruff|biome|oxlint)(\\.exe)?"));
    }
}
