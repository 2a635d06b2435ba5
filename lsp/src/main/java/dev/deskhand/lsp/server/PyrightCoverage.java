package dev.deskhand.lsp.server;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.source.FileNames;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The files about which pyright keeps silent. One that is only excluded is checked once it is open. */
final class PyrightCoverage {
    /** Before any code, this comment silences the whole file. */
    private static final Pattern SILENCER = Pattern.compile("#\\s*type:\\s*ignore(\\[[^]]*])?(\\s.*)?");

    private record Ignored(Pattern files, String why) {}

    private final List<Ignored> ignored = new ArrayList<>();
    private final boolean typesOff;

    /** Pyright is restarted when its configuration changes, so one reading lasts. */
    PyrightCoverage(Path root, JsonNode settings) {
        var names = new FileNames(root);
        Optional<ToolConfigFile> config = configuration(root);
        config.flatMap(file -> file.inherited("/ignore"))
                .ifPresent(list -> add(list.folder(), list.content(), names.of(list.path())));
        typesOff = config.flatMap(file -> file.inherited("/typeCheckingMode"))
                .map(ToolConfigFile::content)
                .orElse(settings.at("/python/analysis/typeCheckingMode"))
                .asString("")
                .equals("off");
        if (config.isEmpty()) {
            add(root, settings.at("/python/analysis/ignore"), "the server's settings");
            add(root, settings.at("/basedpyright/analysis/ignore"), "the server's settings");
        }
    }

    Optional<CheckGap> gap(OpenDocument document) {
        String path = slashed(document.path());
        for (Ignored rule : ignored) {
            if (rule.files().matcher(path).lookingAt()) {
                return CheckGap.nothing(rule.why());
            }
        }
        boolean silenced = document.text()
                .content()
                .lines()
                .map(String::strip)
                .takeWhile(line -> line.isEmpty() || line.startsWith("#"))
                .anyMatch(SILENCER.asMatchPredicate());
        if (silenced) {
            return CheckGap.nothing("it begins with `# type: ignore`");
        }
        return typesOff ? CheckGap.syntaxOnly("pyright's `typeCheckingMode` is off") : Optional.empty();
    }

    private static Optional<ToolConfigFile> configuration(Path root) {
        ToolConfigFile project = ToolConfigFile.read(root.resolve("pyproject.toml"));
        return Stream.of(
                        ToolConfigFile.read(root.resolve("pyrightconfig.json")),
                        project.section("/tool/pyright"),
                        project.section("/tool/basedpyright"))
                .filter(ToolConfigFile::exists)
                .findFirst();
    }

    private void add(Path folder, JsonNode globs, String source) {
        for (String glob : Json.strings(globs)) {
            ignored.add(new Ignored(
                    pattern(slashed(folder), glob),
                    "pyright's `ignore` in " + source + " names " + Texts.quote(glob, 100)));
        }
    }

    /** A glob stands for everything below what it matches, too. */
    private static Pattern pattern(String folder, String glob) {
        var parts = new ArrayList<String>();
        if (!glob.matches("(/|[A-Za-z]:).*")) {
            Arrays.stream(folder.split("/"))
                    .filter(part -> !part.isEmpty())
                    .map(Pattern::quote)
                    .forEach(parts::add);
        }
        for (String part : glob.split("[/\\\\]", -1)) {
            switch (part) {
                case "", "." -> {}
                case ".." ->
                    parts.subList(Math.max(0, parts.size() - 1), parts.size()).clear();
                case "**" -> parts.add(part);
                default ->
                    parts.add(Pattern.quote(part).replace("*", "\\E[^/]*\\Q").replace("?", "\\E[^/]\\Q"));
            }
        }
        return Pattern.compile(parts.stream()
                .map(part -> part.equals("**") ? "(/[^/]+)*?" : "/" + part)
                .collect(Collectors.joining("", "", "($|/)")));
    }

    private static String slashed(Path path) {
        String text = path.toString().replace(File.separatorChar, '/');
        return text.startsWith("/") ? text : "/" + text;
    }
}
