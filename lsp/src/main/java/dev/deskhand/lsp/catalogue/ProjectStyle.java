package dev.deskhand.lsp.catalogue;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The formatter that a project has chosen for a file, where that is not built into the language's server.
 *
 * @param config the file that shows the choice
 * @param scripted whether its configuration is code, or loads some
 */
public record ProjectStyle(String program, Path config, boolean scripted) {
    private static final Set<String> SCRIPTS = Set.of("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts");
    private static final Set<String> WEB_DATA = Set.of("json", "jsonc", "css", "graphql");
    private static final Set<String> WEB_TEXT = Set.of("md", "mdx", "yaml", "yml", "html", "vue", "scss", "less");
    private static final List<String> PRETTIER_FILES = Stream.concat(
                    Stream.of("", ".json", ".yaml", ".yml", ".json5", ".toml").map(".prettierrc"::concat),
                    Stream.of(".js", ".ts", ".mjs", ".mts", ".cjs", ".cts")
                            .flatMap(end -> Stream.of(".prettierrc" + end, "prettier.config" + end)))
            .toList();
    private static final Pattern JVM_FORMATTER =
            Pattern.compile("spotless|google-java-format|fmt-maven-plugin|spring-javaformat|ktlint|ktfmt");

    /** The nearest configuration decides. A mere mention, as among dependencies, counts only where there is none. */
    public static Optional<ProjectStyle> of(Path file, Path root) {
        String extension = LanguageServerSpec.extensionOf(file);
        List<Path> folders = foldersFrom(requireNonNull(file.getParent()), root).toList();
        return folders.stream()
                .flatMap(folder -> in(folder, extension).stream())
                .findFirst()
                .or(() -> folders.stream()
                        .flatMap(folder -> mentionedIn(folder, extension).stream())
                        .findFirst());
    }

    static boolean usesRuff(Path file, Path root) {
        return foldersFrom(requireNonNull(file.getParent()), root)
                .anyMatch(folder -> ruff(folder).isPresent());
    }

    /** The folder and those above it, up to the workspace or the repository that holds it. */
    static Stream<Path> foldersFrom(Path folder, Path root) {
        Path top = ToolConfigFile.ancestors(root)
                .filter(above -> Files.exists(above.resolve(".git")))
                .findFirst()
                .orElse(root);
        return ToolConfigFile.ancestors(folder).takeWhile(above -> above.startsWith(top));
    }

    static Optional<ProjectStyle> in(Path folder, String extension) {
        if (isWeb(extension)) {
            return file("biome", folder, "biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc")
                    .filter(biome -> !WEB_TEXT.contains(extension) && biome.formatsWithBiome(extension))
                    .or(() -> prettier(folder))
                    .or(() -> file("dprint", folder, "dprint.json", ".dprint.json", "dprint.jsonc", ".dprint.jsonc")
                            .map(ProjectStyle::asScripted))
                    .or(() -> file("oxfmt", folder, ".oxfmtrc.json", ".oxfmtrc.jsonc")
                            .map(ProjectStyle::asScripted))
                    .or(() -> file("deno", folder, "deno.json", "deno.jsonc"));
        }
        return switch (extension) {
            case "py", "pyi" ->
                section("ruff", folder, "pyproject.toml", "/tool/ruff/format")
                        .or(() -> section("black", folder, "pyproject.toml", "/tool/black"))
                        .or(() -> section("yapf", folder, "pyproject.toml", "/tool/yapf"))
                        .or(() -> file("yapf", folder, ".style.yapf"))
                        .or(() -> hook(folder))
                        .or(() -> ruff(folder));
            case "lua" -> file("stylua", folder, "stylua.toml", ".stylua.toml");
            default -> Optional.empty();
        };
    }

    private static Optional<ProjectStyle> mentionedIn(Path folder, String extension) {
        if (isWeb(extension)) {
            return Stream.of("prettier", "@biomejs~1biome", "oxfmt", "xo", "standard", "@antfu~1eslint-config")
                    .flatMap(
                            name -> section(
                                    name.replaceAll(".*~1|-config", ""),
                                    folder,
                                    "package.json",
                                    "/devDependencies/" + name)
                                    .stream())
                    .findFirst()
                    .map(ProjectStyle::vetted);
        } else if (!Set.of("java", "kt", "kts").contains(extension)) {
            return Optional.empty();
        }
        return Stream.of("pom.xml", "build.gradle", "build.gradle.kts")
                .map(folder::resolve)
                .flatMap(build -> JVM_FORMATTER
                        .matcher(textOf(build))
                        .results()
                        .map(match -> new ProjectStyle(match.group(), build, false)))
                .findFirst();
    }

    private static boolean isWeb(String extension) {
        return SCRIPTS.contains(extension) || WEB_DATA.contains(extension) || WEB_TEXT.contains(extension);
    }

    /** Projects that only lint with Biome switch its formatter off. */
    private boolean formatsWithBiome(String extension) {
        ToolConfigFile biome = ToolConfigFile.read(config);
        String language = SCRIPTS.contains(extension) ? "javascript" : extension.replace("jsonc", "json");
        return biome.inherited("/" + language + "/formatter/enabled")
                .or(() -> biome.inherited("/formatter/enabled"))
                .map(setting -> setting.content().booleanValue(true))
                .orElse(true);
    }

    private static Optional<ProjectStyle> prettier(Path folder) {
        return section("prettier", folder, "package.json", "/prettier")
                .or(() -> file("prettier", folder, PRETTIER_FILES.toArray(String[]::new)))
                .map(ProjectStyle::vetted);
    }

    private ProjectStyle vetted() {
        return program.equals("prettier") && loadsCode(config) ? asScripted() : this;
    }

    /** Prettier takes a text for the name of a module. What we cannot read as it does may hold anything. */
    private static boolean loadsCode(Path config) {
        JsonNode options;
        try {
            options = switch (LanguageServerSpec.extensionOf(config)) {
                case "json" ->
                    Documents.json(config, Documents.bytes(config, 1)).json();
                case "prettierrc", "yaml", "yml" ->
                    Documents.yaml(config, Documents.bytes(config, 1)).json();
                default -> Json.array();
            };
        } catch (DocumentException _) {
            return true;
        }
        options = config.endsWith("package.json") ? options.path("prettier") : options;
        return !(options.isObject() || options.isMissingNode() || options.isNull())
                || options.findValues("plugins").stream().anyMatch(plugins -> !plugins.isArray() || !plugins.isEmpty())
                || options.findValues("parser").stream()
                        .anyMatch(parser ->
                                !parser.isString() || !parser.stringValue().matches("[\\w-]+"));
    }

    private static Optional<ProjectStyle> ruff(Path folder) {
        return file("ruff", folder, "ruff.toml", ".ruff.toml")
                .or(() -> section("ruff", folder, "pyproject.toml", "/tool/ruff"));
    }

    private static Optional<ProjectStyle> hook(Path folder) {
        Path hooks = folder.resolve(".pre-commit-config.yaml");
        return Pattern.compile("id:\\s*(black|yapf|ruff(?=-format))")
                .matcher(textOf(hooks))
                .results()
                .findFirst()
                .map(match -> new ProjectStyle(match.group(1), hooks, false));
    }

    private static Optional<ProjectStyle> file(String program, Path folder, String... names) {
        return Stream.of(names)
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(config -> new ProjectStyle(program, config, false));
    }

    private static Optional<ProjectStyle> section(String program, Path folder, String name, String pointer) {
        return file(program, folder, name)
                .filter(found ->
                        ToolConfigFile.read(found.config()).section(pointer).exists());
    }

    private ProjectStyle asScripted() {
        return new ProjectStyle(program, config, true);
    }

    private static String textOf(Path file) {
        return Files.isRegularFile(file)
                ? Failure.tolerating(() -> SourceFile.read(file).text().content())
                        .orElse("")
                : "";
    }
}
