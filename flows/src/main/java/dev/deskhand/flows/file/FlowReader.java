package dev.deskhand.flows.file;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads a flow file. Whatever is wrong with it is a failure that names the line. */
public final class FlowReader {
    static final int MAX_BYTES = 16 << 20;

    private static final int MAX_DEPTH = 20;

    /** Anchors let a small file stand for very many values. */
    private static final int MAX_VALUES = 200_000;

    private static final List<String> KEYS = List.of("version", "inputs", "steps");
    private static final String STEP_FORM = "write a step like - computer_key: {keys: [enter]}";

    private final Flow flow;
    private int values;

    private FlowReader(String name) {
        flow = new Flow(name, new LinkedHashMap<>(), new ArrayList<>());
    }

    public static Flow read(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new Failure(Code.FILE_NOT_FOUND, file + " is not a file", "name a flow that flow_record saved");
            } else if (Files.size(file) > MAX_BYTES) {
                throw new Failure(Code.TOO_LARGE, file + " is over 16 MiB", "split the flow");
            }
            return parse(String.valueOf(file.getFileName()), Encoding.read(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new Failure(Code.STORAGE_ERROR, "cannot read " + PrivateFiles.explain(e), "check its permissions");
        }
    }

    public static Flow parse(String name, String text) {
        var reader = new FlowReader(name);
        reader.take(reader.compose(text.replace("\r\n", "\n").replace('\r', '\n')));
        return reader.flow;
    }

    private Node compose(String text) {
        try {
            // One buffer for all, since the library can split a surrogate pair between two.
            var settings = LoadSettings.builder()
                    .setCodePointLimit(MAX_BYTES)
                    .setBufferSize(text.length() + 1)
                    .build();
            return new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> flow.wrong(1, "the file is empty", "record a flow with flow_record"));
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(Mark::getLine).orElse(0) + 1;
            String from = e.getContextMark()
                    .map(mark -> mark.getLine() + 1)
                    .filter(start -> start != line)
                    .map(start -> ", in what starts on line " + start)
                    .orElse("");
            throw flow.wrong(
                    line,
                    "it is not valid YAML (" + Texts.oneLine(Texts.cut(e.getProblem(), 120)) + from + ")",
                    "indent with spaces, and put selectors and texts in double quotes"
                            + (text.contains("\u00A0")
                                    ? "; a no-break space, which this file has, is not a space"
                                    : ""));
        } catch (ReaderException e) {
            long line = text.codePoints()
                            .takeWhile(c -> c != e.getCodePoint())
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw flow.wrong(
                    (int) line,
                    String.format(Locale.ROOT, "it holds the character U+%04X", e.getCodePoint()),
                    "remove it");
        } catch (YamlEngineException | StackOverflowError _) {
            throw flow.wrong(1, "it is not valid YAML, or is nested too deeply", "record a flow with flow_record");
        }
    }

    private void take(Node root) {
        Map<String, NodeTuple> top =
                entriesOf(root, "the file is not keys with values", "start it with version: " + Flow.VERSION);
        NodeTuple version = top.get("version");
        if (version == null
                || !(version.getValueNode() instanceof ScalarNode number
                        && number.getValue().matches("[1-9]\\d{0,5}"))) {
            throw wrong(
                    version == null ? root : version.getKeyNode(),
                    "the file has no version number",
                    "start it with version: " + Flow.VERSION);
        } else if (Integer.parseInt(number.getValue()) > Flow.VERSION) {
            throw wrong(
                    number,
                    "version " + number.getValue() + " is newer than the " + Flow.VERSION + " that this Deskhand reads",
                    "upgrade Deskhand");
        }
        top.forEach((key, entry) -> {
            if (!KEYS.contains(key)) {
                throw wrong(
                        entry.getKeyNode(),
                        quoted(key) + " is not a known key",
                        Spelling.nearest(key, KEYS)
                                .map(near -> "the nearest is " + near)
                                .orElse("use " + String.join(", ", KEYS)));
            }
        });
        Optional.ofNullable(top.get("inputs")).map(NodeTuple::getValueNode).ifPresent(this::takeInputs);
        NodeTuple steps = top.get("steps");
        if (steps == null
                || !(steps.getValueNode() instanceof SequenceNode list)
                || list.getValue().isEmpty()) {
            throw wrong(steps == null ? root : steps.getKeyNode(), "the file has no list of steps", STEP_FORM);
        } else if (list.getValue().size() > Flow.MOST_STEPS) {
            throw wrong(
                    list.getValue().get(Flow.MOST_STEPS),
                    "there are over " + Flow.MOST_STEPS + " steps",
                    "split the flow");
        } else {
            list.getValue().forEach(this::takeStep);
        }
    }

    private void takeInputs(Node inputs) {
        entriesOf(inputs, "inputs is not names with defaults", "write one like city: \"Oslo\"")
                .forEach((name, entry) -> {
                    if (!name.matches(InputPlaceholders.NAME) || !(entry.getValueNode() instanceof ScalarNode value)) {
                        throw wrong(
                                entry.getKeyNode(),
                                "input " + quoted(name)
                                        + " is not a name of letters, digits and _ with a text or nothing after it",
                                "write it like city: \"Oslo\"");
                    }
                    flow.inputs().put(name, isNull(value) ? Optional.empty() : Optional.of(value.getValue()));
                });
    }

    private void takeStep(Node step) {
        Map<String, NodeTuple> only = entriesOf(step, "a step is not a tool with its arguments", STEP_FORM);
        if (only.size() != 1) {
            Node place =
                    only.isEmpty() ? step : List.copyOf(only.values()).get(1).getKeyNode();
            throw wrong(place, "a step names exactly one tool", "indent its arguments further than the tool's name");
        }
        var tool = only.entrySet().iterator().next();
        var entry = new Flow.Entry(lineOf(step), tool.getKey(), Json.object(), new HashMap<>());
        entriesOf(tool.getValue().getValueNode(), "the arguments are not keys with values", STEP_FORM)
                .forEach((key, argument) -> {
                    JsonNode value = jsonOf(argument.getValueNode(), key, 0);
                    entry.arguments().set(key, value);
                    entry.lines().put(key, lineOf(argument.getKeyNode()));
                    for (String name : InputPlaceholders.namesIn(value)) {
                        if (!flow.inputs().containsKey(name)) {
                            throw wrong(
                                    argument.getKeyNode(),
                                    "${" + name + "} is not under inputs",
                                    Spelling.nearest(name, flow.inputs().keySet())
                                            .map(near -> "the nearest is " + near)
                                            .orElse("add it there, or write $${ for those characters"));
                        }
                    }
                });
        flow.steps().add(entry);
    }

    /** A scalar stays the text that was written, unless reading it as a number or a truth value loses nothing. */
    private JsonNode jsonOf(Node node, String key, int depth) {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            throw wrong(
                    node,
                    "the values are nested over " + MAX_DEPTH + " deep, or number over " + MAX_VALUES,
                    "simplify the flow");
        } else if (node instanceof SequenceNode list) {
            return Json.array()
                    .addAll(list.getValue().stream()
                            .map(item -> jsonOf(item, key, depth + 1))
                            .toList());
        } else if (node instanceof ScalarNode scalar) {
            String text = scalar.getValue();
            boolean typed = scalar.getScalarStyle() == ScalarStyle.PLAIN
                    && !Set.of("text", "title", "values").contains(key)
                    && text.matches("true|false|0|-?[1-9]\\d{0,14}");
            return isNull(scalar)
                    ? JsonNodeFactory.instance.nullNode()
                    : typed ? Json.parse(text) : JsonNodeFactory.instance.stringNode(text);
        }
        ObjectNode object = Json.object();
        entriesOf(node, "", "")
                .forEach((name, entry) -> object.set(name, jsonOf(entry.getValueNode(), name, depth + 1)));
        return object;
    }

    private Map<String, NodeTuple> entriesOf(Node node, String otherwise, String cure) {
        var entries = new LinkedHashMap<String, NodeTuple>();
        if (node instanceof ScalarNode scalar && isNull(scalar)) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw wrong(node, otherwise, cure);
        }
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw wrong(
                        entry.getKeyNode(),
                        "a key is not a name",
                        "put texts with braces or brackets in double quotes");
            } else if (entry.getValueNode() instanceof ScalarNode value
                    && value.getScalarStyle() == ScalarStyle.PLAIN
                    && value.getValue().matches("[“„‘].*[”“’]")) {
                throw wrong(
                        value, "the text is in typographic quotes, which would become part of it", "use straight ones");
            } else if (entries.put(key.getValue(), entry) != null) {
                throw wrong(key, quoted(key.getValue()) + " is given twice", "keep one");
            }
        }
        return entries;
    }

    private static boolean isNull(ScalarNode scalar) {
        return scalar.getScalarStyle() == ScalarStyle.PLAIN
                && Set.of("", "~", "null").contains(scalar.getValue());
    }

    private static int lineOf(Node node) {
        return node.getStartMark().map(Mark::getLine).orElse(0) + 1;
    }

    private static String quoted(String name) {
        return Texts.quote(Texts.cut(name, 60));
    }

    private Failure wrong(Node place, String problem, String cure) {
        return flow.wrong(lineOf(place), problem, cure);
    }
}
