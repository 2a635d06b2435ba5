package dev.deskhand.core.config;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.JsonSchema;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Reads a YAML or JSON configuration file. Whatever is wrong with it becomes the file's problem, never an exception. */
final class ConfigReader {
    static final int MAX_BYTES = 1 << 20;

    /** Loaded only when there is a YAML file to read. */
    private static final class Yaml {
        static final ObjectReader READER = YAMLMapper.builder(YAMLFactory.builder()
                        .loadSettings(
                                LoadSettings.builder().setSchema(new Values()).build())
                        .build())
                .build()
                .reader();
    }

    /** JSON's values, and YAML's other spellings of a boolean. Its other numbers would turn a token such as 0123 into 123. */
    private static final class Values extends JsonSchema {
        private static final Set<String> BOOLEANS = Set.of("True", "TRUE", "False", "FALSE");

        @Override
        public ScalarResolver getScalarResolver() {
            ScalarResolver json = super.getScalarResolver();
            return (text, bare) -> bare && BOOLEANS.contains(text) ? Tag.BOOL : json.resolve(text, bare);
        }
    }

    private ConfigReader() {}

    static ConfigFile read(Path path) {
        try {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !isHidden(path)) {
                return new ConfigFile(path, Json.object(), Map.of(), null);
            }
            var attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                return ConfigFile.broken(path, 0, "it is not a regular file");
            } else if (attributes.size() > MAX_BYTES) {
                return ConfigFile.broken(path, 0, "it is larger than 1 MiB");
            }
            return parse(path, Encoding.read(Files.readAllBytes(path)));
        } catch (IOException e) {
            return ConfigFile.broken(path, 0, "it cannot be read (" + PrivateFiles.explain(e) + ")");
        }
    }

    /** Whether a folder that we may not enter keeps us from knowing that the file is absent. */
    private static boolean isHidden(Path path) {
        Path folder = path.getParent();
        return folder != null && Files.isDirectory(folder) && !Files.isExecutable(folder);
    }

    static ConfigFile parse(Path path, String text) {
        boolean yaml = path.toString().endsWith(".yaml");
        // A repeated key could hide a veto behind a later "true".
        ObjectReader reader =
                (yaml ? Yaml.READER : Json.MAPPER.reader()).with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
        try {
            JsonNode root = reader.readTree(text);
            if (root instanceof ObjectNode object) {
                return new ConfigFile(path, object, linesOf(reader, text), null);
            } else if (yaml && (root.isMissingNode() || saysNothing(text))) {
                return new ConfigFile(path, Json.object(), Map.of(), null);
            }
            return ConfigFile.broken(
                    path, 1, root.isMissingNode() ? "it is empty; write {}" : "its top level must be keys with values");
        } catch (JacksonException e) {
            return ConfigFile.broken(
                    path, lineOf(e), "it is not valid " + (yaml ? "YAML" : "JSON") + " (" + gist(e) + ")");
        }
    }

    private static boolean saysNothing(String yaml) {
        return yaml.lines()
                .map(String::strip)
                .allMatch(line -> line.isEmpty() || line.startsWith("#") || line.equals("---"));
    }

    private static Map<List<String>, Integer> linesOf(ObjectReader reader, String text) {
        var lines = new HashMap<List<String>, Integer>();
        try (JsonParser parser = reader.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                lines.putIfAbsent(
                        pathOf(parser.streamReadContext()),
                        parser.currentTokenLocation().getLineNr());
            }
        }
        return lines;
    }

    private static List<String> pathOf(TokenStreamContext innermost) {
        var path = new ArrayList<String>();
        for (var context = innermost; context != null && !context.inRoot(); context = context.getParent()) {
            if (context.hasPathSegment()) {
                path.addFirst(context.inArray() ? Integer.toString(context.getCurrentIndex()) : context.currentName());
            }
        }
        return path;
    }

    private static int lineOf(JacksonException e) {
        if (e.getCause() instanceof MarkedYamlEngineException marked
                && marked.getProblemMark().isPresent()) {
            return marked.getProblemMark().get().getLine() + 1;
        }
        return e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
    }

    /** The parser's complaint without its excerpt of the file, which may hold secrets. */
    private static String gist(JacksonException e) {
        String message =
                e.getCause() instanceof MarkedYamlEngineException marked ? marked.getProblem() : e.getOriginalMessage();
        String firstLine = String.valueOf(message).lines().findFirst().orElse("");
        return Texts.cut(Texts.oneLine(firstLine.split(" \\((start marker|for |bound as)", 2)[0]), 160);
    }
}
