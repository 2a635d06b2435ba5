package dev.deskhand.flows.file;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Reads a flow file. Whatever is wrong with it is a failure that names the line. */
public final class FlowReader {
    private static final int MAX_MIB = 16;
    private static final List<String> KEYS = List.of("version", "inputs", "steps");
    private static final Set<String> ALWAYS_TEXT = Set.of("text", "title", "values");
    private static final Pattern LOSSLESS = Pattern.compile("true|false|0|-?[1-9]\\d{0,14}");

    private static final String VERSION_FORM = "start it with version: " + Flow.VERSION;
    private static final String NEAREST = "the nearest is ";
    private static final String STEP_FORM = "write a step like - computer_key: {keys: [enter]}";

    private final Flow flow;

    private FlowReader(String name) {
        flow = new Flow(name, new LinkedHashMap<>(), new ArrayList<>());
    }

    public static Flow read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new Failure(Code.FILE_NOT_FOUND, file + " is not a file", "name a flow that flow_record saved");
        }
        try {
            return parse(String.valueOf(file.getFileName()), Documents.bytes(file, MAX_MIB));
        } catch (DocumentException e) {
            Code code = file.toFile().length() > MAX_MIB << 20 ? Code.TOO_LARGE : Code.STORAGE_ERROR;
            throw new Failure(code, e.getMessage(), e.finding().cure());
        }
    }

    public static Flow parse(String name, String text) {
        return parse(name, text.getBytes(StandardCharsets.UTF_8));
    }

    private static Flow parse(String name, byte[] content) {
        var reader = new FlowReader(name);
        try {
            reader.take(Documents.yaml(Path.of(name), content));
        } catch (DocumentException e) {
            throw e.toFailure();
        }
        return reader.flow;
    }

    private void take(DocumentNode root) throws DocumentException {
        if (root.absent()) {
            throw wrong(root, "the file is empty", "record a flow with flow_record");
        }
        Map<String, DocumentNode> top = entriesOf(root, "the file is not keys with values", VERSION_FORM);
        checkVersion(root.at("version"));
        top.forEach((key, value) -> {
            if (!KEYS.contains(key)) {
                String cure = Spelling.advice(key, KEYS, NEAREST, "use " + String.join(", ", KEYS));
                throw wrong(value, Texts.quote(key, 60) + " is not a known key", cure);
            }
        });
        root.requireStraightQuotes();
        entriesOf(root.at("inputs"), "inputs is not names with defaults", "write one like city: \"Oslo\"")
                .forEach(this::takeInput);
        List<DocumentNode> steps = root.at("steps").items();
        if (steps.isEmpty()) {
            throw wrong(root.at("steps"), "the file has no list of steps", STEP_FORM);
        } else if (steps.size() > Flow.MOST_STEPS) {
            throw wrong(steps.get(Flow.MOST_STEPS), "there are over " + Flow.MOST_STEPS + " steps", "split the flow");
        }
        steps.forEach(this::takeStep);
    }

    private void checkVersion(DocumentNode version) {
        String number = version.text().orElse("");
        if (!number.matches("[1-9]\\d{0,5}")) {
            throw wrong(version, "the file has no version number", VERSION_FORM);
        } else if (Integer.parseInt(number) > Flow.VERSION) {
            String problem = "version " + number + " is newer than the " + Flow.VERSION + " that this Deskhand reads";
            throw wrong(version, problem, "upgrade Deskhand");
        }
    }

    private void takeInput(String name, DocumentNode usual) {
        if (!name.matches(InputPlaceholders.NAME) || usual.json().isContainer()) {
            throw wrong(
                    usual,
                    "input " + Texts.quote(name, 60)
                            + " is not a name of letters, digits and _ with a text or nothing after it",
                    "write it like city: \"Oslo\"");
        }
        flow.inputs().put(name, textOf(usual));
    }

    private void takeStep(DocumentNode step) {
        List<DocumentNode> tools = List.copyOf(entriesOf(step, "a step is not a tool with its arguments", STEP_FORM)
                .values());
        if (tools.size() != 1) {
            DocumentNode where = tools.isEmpty() ? step : tools.get(1);
            throw wrong(where, "a step names exactly one tool", "indent its arguments further than the tool's name");
        }
        DocumentNode tool = tools.getFirst();
        var entry = new Flow.Entry(step.line(), tool.path().getLast(), Json.object(), new HashMap<>());
        entriesOf(tool, "the arguments are not keys with values", STEP_FORM).forEach((key, argument) -> {
            JsonNode value = argument.mapScalars(FlowReader::typed);
            entry.arguments().set(key, value);
            entry.lines().put(key, argument.line());
            for (String name : InputPlaceholders.namesIn(value)) {
                if (!flow.inputs().containsKey(name)) {
                    String add = "add it there, or write $${ for those characters";
                    String cure = Spelling.advice(name, flow.inputs().keySet(), NEAREST, add);
                    throw wrong(argument, "${" + name + "} is not under inputs", cure);
                }
            }
        });
        flow.steps().add(entry);
    }

    /** A scalar stays the text that was written, unless reading it as a number or a truth value loses nothing. */
    private static JsonNode typed(DocumentNode scalar) {
        boolean alwaysText = scalar.path().reversed().stream()
                .filter(step -> !step.matches("\\d+"))
                .limit(1)
                .anyMatch(ALWAYS_TEXT::contains);
        boolean lossless = scalar.spelling().filter(LOSSLESS.asMatchPredicate()).isPresent();
        Optional<JsonNode> text = textOf(scalar).map(JsonNodeFactory.instance::stringNode);
        return lossless && !alwaysText ? scalar.json() : text.orElse(scalar.json());
    }

    /** {@code Null} and {@code NULL} are words that somebody may want typed. */
    private static Optional<String> textOf(DocumentNode scalar) {
        return scalar.absent()
                ? scalar.spelling().filter(word -> word.startsWith("N"))
                : scalar.spelling().or(() -> Optional.of(scalar.json().asString()));
    }

    private Map<String, DocumentNode> entriesOf(DocumentNode map, String otherwise, String cure) {
        if (!map.absent() && !map.json().isObject()) {
            throw wrong(map, otherwise, cure);
        }
        return map.entries();
    }

    private Failure wrong(DocumentNode place, String problem, String cure) {
        return flow.wrong(Math.max(1, place.line()), problem, cure);
    }
}
