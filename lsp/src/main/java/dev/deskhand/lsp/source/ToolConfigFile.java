package dev.deskhand.lsp.source;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.tomlj.Toml;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;

/**
 * Another tool's configuration, in TOML or in JSON with comments. It is read as forgivingly as such tools do: a file
 * that is missing or broken says nothing.
 */
public record ToolConfigFile(Path path, JsonNode content) {
    private static final int MAX_EXTENDED = 16;
    private static final ObjectReader JSON_WITH_COMMENTS =
            Json.MAPPER.reader().with(JsonReadFeature.ALLOW_JAVA_COMMENTS).with(JsonReadFeature.ALLOW_TRAILING_COMMA);

    public static ToolConfigFile read(Path path) {
        try {
            String text = SourceFile.read(path).text().content();
            String json = path.toString().endsWith(".toml") ? Toml.parse(text).toJson() : text;
            return new ToolConfigFile(path, JSON_WITH_COMMENTS.readTree(json));
        } catch (Failure | JacksonException _) {
            return new ToolConfigFile(path, MissingNode.getInstance());
        }
    }

    /** The part of it that one tool reads, such as {@code /tool/pyright}. */
    public ToolConfigFile section(String pointer) {
        return new ToolConfigFile(path, content.at(pointer));
    }

    public boolean exists() {
        return !content.isMissingNode();
    }

    public Path folder() {
        return requireNonNull(path.getParent());
    }

    /** The setting, with the file that gives it: this one, or else one that it {@code extends}. */
    public Optional<ToolConfigFile> inherited(String pointer) {
        var left = new ArrayDeque<>(List.of(this));
        for (int read = 0; !left.isEmpty() && read < MAX_EXTENDED; read++) {
            ToolConfigFile file = left.pop();
            if (file.section(pointer).exists()) {
                return Optional.of(file.section(pointer));
            }
            JsonNode bases = file.content.path("extends");
            for (String base : bases.isString() ? List.of(bases.asString()) : Json.strings(bases)) {
                file.locate(base).ifPresent(found -> left.push(read(found)));
            }
        }
        return Optional.empty();
    }

    /** A base is a path, or a file in a package. */
    private Optional<Path> locate(String base) {
        Stream<Path> packages = ancestors(folder()).map(above -> above.resolve("node_modules"));
        try {
            return Stream.concat(Stream.of(folder()), packages)
                    .flatMap(from -> Stream.of("", ".json", "/tsconfig.json").map(end -> from.resolve(base + end)))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(Path::normalize);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    /** The folder, then each above it. */
    public static Stream<Path> ancestors(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent);
    }
}
