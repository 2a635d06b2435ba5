package dev.deskhand.agent.yaml;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads YAML 1.2 with anchors and {@code <<}, which Jackson's reader leaves unresolved. */
public final class Yaml {
    static final int MAX_DEPTH = 64;
    static final int MAX_VALUES = 100_000;

    private final Path file;
    private final Map<List<String>, Integer> lines = new HashMap<>();
    private int values;
    private long characters;

    private Yaml(Path file) {
        this.file = file;
    }

    /** A file whose top level is a map. An empty file is an empty map. */
    public static DocumentNode read(Path file) throws DocumentException {
        return parse(file, UserFiles.read(file));
    }

    public static DocumentNode parse(Path file, String text) throws DocumentException {
        var reader = new Yaml(file);
        Optional<Node> top = reader.compose(text);
        top.ifPresent(node -> reader.lines.put(List.of(), lineOf(node.getStartMark())));
        JsonNode json = top.isPresent() ? reader.convert(top.get(), List.of(), 0) : Json.object();
        if (!json.isObject() && !json.isNull()) {
            throw new DocumentException(
                    file, 1, "its top level is not keys with values", "write one \"key: value\" a line");
        }
        return new DocumentNode(json.isNull() ? Json.object() : json, file, List.of(), reader.lines);
    }

    private Optional<Node> compose(String text) throws DocumentException {
        var settings = LoadSettings.builder()
                .setMaxAliasesForCollections(MAX_VALUES)
                .setCodePointLimit(UserFiles.MAX_BYTES)
                .setBufferSize(text.length() + 1)
                .build();
        try {
            return new Compose(settings).composeString(text);
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the file, which may hold secrets.
            throw invalid(lineOf(e.getProblemMark()), e.getProblem() + noBreakHint(text));
        } catch (ReaderException e) {
            int at = Math.max(0, text.indexOf(e.getCodePoint()));
            throw invalid((int) text.substring(0, at + 1).lines().count(), "it has a control character");
        } catch (YamlEngineException | IllegalArgumentException _) {
            throw invalid(0, "the parser refuses it");
        } catch (StackOverflowError _) {
            throw tooDeep(0);
        }
    }

    private JsonNode convert(Node node, List<String> path, int depth) throws DocumentException {
        int line = lineOf(node.getStartMark());
        if (depth > MAX_DEPTH) {
            throw tooDeep(line);
        }
        characters += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        if (++values > MAX_VALUES || characters > 4L * UserFiles.MAX_BYTES) {
            throw new DocumentException(
                    file, line, "it expands to over " + MAX_VALUES + " values or 16 MiB", "use fewer aliases");
        }
        if (node instanceof MappingNode mapping) {
            return map(mapping, path, depth);
        } else if (node instanceof SequenceNode sequence) {
            ArrayNode list = Json.array();
            for (Node item : sequence.getValue()) {
                List<String> place = below(path, Integer.toString(list.size()));
                lines.put(place, lineOf(item.getStartMark()));
                list.add(convert(item, place, depth + 1));
            }
            return list;
        }
        return scalar((ScalarNode) node);
    }

    private JsonNode map(MappingNode mapping, List<String> path, int depth) throws DocumentException {
        Optional<String> placeholder = barePlaceholder(mapping);
        if (placeholder.isPresent()) {
            return JsonNodeFactory.instance.stringNode(placeholder.get());
        }
        ObjectNode map = Json.object();
        // The weakest first, so that each later value replaces an earlier one's line too.
        for (NodeTuple entry : mapping.getValue().stream().filter(Yaml::merges).toList()) {
            Node merged = entry.getValueNode();
            for (Node source :
                    merged instanceof SequenceNode list ? list.getValue().reversed() : List.of(merged)) {
                convert(source, path, depth + 1).forEachEntry(map::set);
            }
        }
        var written = new HashSet<String>();
        for (NodeTuple entry :
                mapping.getValue().stream().filter(entry -> !merges(entry)).toList()) {
            int line = lineOf(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new DocumentException(
                        file, line, "a key is a list or a map", "put text that starts with { or [ in quotes");
            } else if (!written.add(key.getValue())) {
                // A repeated key could hide a denial behind a later "true".
                throw new DocumentException(
                        file, line, Texts.quote(key.getValue()) + " is written twice", "keep one of them");
            } else {
                List<String> place = below(path, key.getValue());
                lines.put(place, line);
                map.set(key.getValue(), convert(entry.getValueNode(), place, depth + 1));
            }
        }
        return map;
    }

    private static boolean merges(NodeTuple entry) {
        return entry.getKeyNode() instanceof ScalarNode key
                && key.getValue().equals("<<")
                && key.getScalarStyle() == ScalarStyle.PLAIN;
    }

    /** To YAML, {@code {env:NAME}} without quotes is a map with one empty key. */
    private static Optional<String> barePlaceholder(MappingNode mapping) {
        return mapping.getValue().size() == 1
                        && mapping.getValue().getFirst().getKeyNode() instanceof ScalarNode key
                        && key.getValue().startsWith("env:")
                        && mapping.getValue().getFirst().getValueNode() instanceof ScalarNode value
                        && value.getValue().isEmpty()
                ? Optional.of("{" + key.getValue() + "}")
                : Optional.empty();
    }

    private static JsonNode scalar(ScalarNode node) {
        var nodes = JsonNodeFactory.instance;
        String text = node.getValue();
        if (node.getScalarStyle() != ScalarStyle.PLAIN || text.length() > 40) {
            return nodes.stringNode(text);
        }
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> nodes.nullNode();
            case "true", "True", "TRUE" -> nodes.booleanNode(true);
            case "false", "False", "FALSE" -> nodes.booleanNode(false);
            case String _ when text.matches("[-+]?\\d+") -> Json.parse(new BigInteger(text).toString());
            case String _
            when text.matches("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d{1,2})?") ->
                nodes.numberNode(Double.parseDouble(text));
            default -> nodes.stringNode(text);
        };
    }

    /** Text pasted from a page has these, and they look like spaces. */
    private static String noBreakHint(String text) {
        int at = text.indexOf('\u00A0');
        return at < 0 ? "" : "; line " + text.substring(0, at + 1).lines().count() + " has a no-break space";
    }

    private DocumentException invalid(int line, String why) {
        return new DocumentException(
                file,
                line,
                "it is not valid YAML (" + Texts.cut(Texts.oneLine(why), 160) + ")",
                "indent with spaces, and put quotes around text that has \": \" or starts with a symbol");
    }

    private DocumentException tooDeep(int line) {
        return new DocumentException(file, line, "it is nested over " + MAX_DEPTH + " deep", "flatten it");
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }

    private static List<String> below(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
