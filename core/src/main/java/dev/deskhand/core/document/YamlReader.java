package dev.deskhand.core.document;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.JsonSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads YAML 1.2 with anchors and {@code <<}, noting the line of each value. */
final class YamlReader {
    private static final int MAX_DEPTH = 64;
    /** Aliases let a small file stand for very many values. */
    private static final int MAX_VALUES = 200_000;

    private static final int MAX_CHARACTERS = 16 << 20;
    private static final int LONGEST_NUMBER = 40;
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
    private static final Pattern FRACTION = Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d{1,2})?");
    private static final Tag UNTAGGED = new Tag("untagged");

    /** Leaves scalars untyped, so that a tag which the file itself gives can be told from the library's guess. */
    private static final class UntypedSchema extends JsonSchema {
        @Override
        public ScalarResolver getScalarResolver() {
            return (_, _) -> UNTAGGED;
        }
    }

    /** A file's text, without its byte-order mark. */
    record Decoded(String text, Charset charset) {}

    private final Path file;
    private final Map<List<String>, DocumentNode.Origin> origins = new HashMap<>();
    private int values;
    private long characters;

    private YamlReader(Path file) {
        this.file = file;
    }

    static Decoded decode(Path file, byte[] bytes) throws DocumentException {
        var text = new StringWriter(bytes.length);
        try (var reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
            return new Decoded(text.toString(), reader.getEncoding());
        } catch (IOException _) {
            String lossy = new String(bytes, StandardCharsets.UTF_8);
            throw Documents.notUtf8(file, Texts.lineAt(lossy, Math.max(0, lossy.indexOf('\uFFFD'))));
        }
    }

    static DocumentNode read(Path file, String text) throws DocumentException {
        Node top = compose(file, text).orElse(null);
        if (top == null || "".equals(spelling(top))) {
            return DocumentNode.missing(file);
        }
        var reader = new YamlReader(file);
        return new DocumentNode(reader.convert(top, top, List.of(), 0), file, List.of(), reader.origins);
    }

    static Optional<Node> compose(Path file, String text) throws DocumentException {
        var settings = LoadSettings.builder()
                .setSchema(new UntypedSchema())
                .setMaxAliasesForCollections(MAX_VALUES)
                .setCodePointLimit(MAX_CHARACTERS)
                // One buffer for all, since the library can split a surrogate pair between two.
                .setBufferSize(text.length() + 1)
                .build();
        try {
            return new Compose(settings).composeString(text);
        } catch (MarkedYamlEngineException e) {
            throw explained(file, text, e);
        } catch (ReaderException e) {
            int line = Texts.lineAt(text, Math.max(0, text.indexOf(e.getCodePoint())));
            String cause = String.format(Locale.ROOT, "it holds the character U+%04X", e.getCodePoint());
            throw e.getCodePoint() == 0
                    ? Documents.notUtf8(file, line)
                    : new DocumentException(file, line, cause, "remove it");
        } catch (YamlEngineException | IllegalArgumentException _) {
            throw invalid(file, 1, "the parser refuses it");
        } catch (StackOverflowError _) {
            throw tooDeep(file, 1);
        }
    }

    /** {@code label} is the key that leads to the node, whose line counts; else the node itself. */
    private JsonNode convert(Node label, Node node, List<String> path, int depth) throws DocumentException {
        characters += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        if (depth > MAX_DEPTH) {
            throw tooDeep(file, lineOf(node));
        } else if (++values > MAX_VALUES || characters > MAX_CHARACTERS) {
            throw wrong(node, "it expands to over " + MAX_VALUES + " values or 16 MiB", "use fewer aliases");
        } else if (hasFalseIndent(label) || hasFalseIndent(node)) {
            Node where = hasFalseIndent(label) ? label : node;
            throw wrong(where, "a no-break space stands where a space is meant", "indent with plain spaces");
        } else if (isMistakenForMarkup(node)) {
            throw wrong(node, "a value starts with ! or &, which YAML does not take as text", "put it in quotes");
        }
        JsonNode json = switch (node) {
            case MappingNode mapping -> map(mapping, path, depth);
            case SequenceNode sequence -> list(sequence, path, depth);
            default -> scalar((ScalarNode) node);
        };
        origins.put(path, new DocumentNode.Origin(lineOf(label), json, spelling(node)));
        return json;
    }

    /** Text pasted from a page has these. They would make a nested key a top-level one, and a list one text. */
    private static boolean hasFalseIndent(Node node) {
        String text = spelling(node);
        return text != null && (text.startsWith("\u00A0") || text.startsWith("-\u00A0"));
    }

    /** A password such as {@code !x} or {@code &x} would otherwise be read as no value. */
    private static boolean isMistakenForMarkup(Node node) {
        boolean marked =
                node.getAnchor().isPresent() || !List.of(UNTAGGED, Tag.NULL).contains(node.getTag());
        return node.getTag().getValue().startsWith("!") || (marked && "".equals(spelling(node)));
    }

    private JsonNode list(SequenceNode sequence, List<String> path, int depth) throws DocumentException {
        ArrayNode list = Json.array();
        for (Node item : sequence.getValue()) {
            list.add(convert(item, item, DocumentNode.below(path, Integer.toString(list.size())), depth + 1));
        }
        return list;
    }

    private JsonNode map(MappingNode mapping, List<String> path, int depth) throws DocumentException {
        Optional<String> placeholder = barePlaceholder(mapping);
        if (placeholder.isPresent()) {
            return JsonNodeFactory.instance.stringNode(placeholder.get());
        }
        ObjectNode map = Json.object();
        // The weakest first, so that each later value replaces an earlier one's line too.
        for (NodeTuple entry : mapping.getValue()) {
            for (Node source : mergedBy(entry)) {
                if (!(convert(source, source, path, depth + 1) instanceof ObjectNode merged)) {
                    throw wrong(entry.getKeyNode(), "<< merges something that is not a map", "write it like <<: *name");
                }
                map.setAll(merged);
            }
        }
        var written = new HashSet<String>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw wrong(
                        entry.getKeyNode(), "a key is a list or a map", "put text that starts with { or [ in quotes");
            } else if (isMerge(key)) {
                continue;
            } else if (!written.add(key.getValue())) {
                // A repeated key could hide a denial behind a later "true".
                throw wrong(key, Texts.quote(key.getValue(), 60) + " is written twice", "keep one of them");
            }
            String name = key.getValue();
            map.set(name, convert(key, entry.getValueNode(), DocumentNode.below(path, name), depth + 1));
        }
        return map;
    }

    private static List<Node> mergedBy(NodeTuple entry) {
        if (!isMerge(entry.getKeyNode())) {
            return List.of();
        }
        return entry.getValueNode() instanceof SequenceNode list
                ? list.getValue().reversed()
                : List.of(entry.getValueNode());
    }

    private static boolean isMerge(Node key) {
        return "<<".equals(spelling(key));
    }

    /** The text of a scalar that has no quotes. */
    private static @Nullable String spelling(Node node) {
        return node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && !scalar.getTag().equals(Tag.STR)
                ? scalar.getValue()
                : null;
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

    /** Trust is kept as a digest of these values, so a change to how one is typed ends users' trust. */
    private static JsonNode scalar(ScalarNode node) {
        var nodes = JsonNodeFactory.instance;
        String text = node.getValue();
        if (spelling(node) == null || text.length() > LONGEST_NUMBER) {
            return nodes.stringNode(text);
        }
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> nodes.nullNode();
            case "true", "True", "TRUE" -> nodes.booleanNode(true);
            case "false", "False", "FALSE" -> nodes.booleanNode(false);
            case String _ when WHOLE.matcher(text).matches() -> Json.parse(new BigInteger(text).toString());
            case String _ when FRACTION.matcher(text).matches() -> nodes.numberNode(Double.parseDouble(text));
            default -> nodes.stringNode(text);
        };
    }

    /** The exception's own message quotes the file, and an alias's name may be a password that starts with a star. */
    private static DocumentException explained(Path file, String text, MarkedYamlEngineException e) {
        int line = lineOf(e.getProblemMark());
        if (e.getProblem().startsWith("found undefined alias")) {
            String cause = "a value starts with *, which YAML takes for an alias, and no anchor has that name";
            return new DocumentException(file, line, cause, "put text that starts with * in quotes");
        }
        int start = lineOf(e.getContextMark());
        // Text pasted from a page has these, and they look like spaces.
        int noBreak = text.indexOf('\u00A0');
        String why = Texts.cut(Texts.oneLine(e.getProblem()), 120)
                + (start == 0 || start == line ? "" : ", in what starts on line " + start)
                + (noBreak < 0 ? "" : "; line " + Texts.lineAt(text, noBreak) + " has a no-break space");
        return invalid(file, line, why);
    }

    private static DocumentException invalid(Path file, int line, String why) {
        String cure = "indent with spaces, and put quotes around text that has \": \" or starts with a symbol";
        return new DocumentException(file, line, "it is not valid YAML (" + why + ")", cure);
    }

    private static DocumentException tooDeep(Path file, int line) {
        return new DocumentException(file, line, "it is nested over " + MAX_DEPTH + " deep", "flatten it");
    }

    private DocumentException wrong(Node where, String cause, String cure) {
        return new DocumentException(file, lineOf(where), cause, cure);
    }

    private static int lineOf(Node node) {
        return lineOf(node.getStartMark());
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }
}
