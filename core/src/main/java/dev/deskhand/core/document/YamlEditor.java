package dev.deskhand.core.document;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import tools.jackson.databind.JsonNode;

/**
 * Changes one value in YAML text, at the place that the parser names, so that comments and layout stay. The caller reads
 * the outcome back, since anchors and the like can defeat it.
 */
public final class YamlEditor {
    private final Path file;
    private final String text;
    private final String newline;

    private YamlEditor(Path file, String text) {
        this.file = file;
        this.text = text;
        newline = text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** The file's content with {@code section.key} set to a plain value, in the encoding that it had. */
    public static byte[] set(Path file, byte[] content, String section, String key, JsonNode value)
            throws DocumentException {
        YamlReader.Decoded before = YamlReader.decode(file, content);
        boolean marked = content.length > before.text().getBytes(before.charset()).length;
        // JSON's plain values are YAML's too.
        String after = new YamlEditor(file, before.text())
                .set(section, key, value.isString() ? Texts.quote(value.asString()) : value.toString());
        return (marked ? Utf8.BYTE_ORDER_MARK + after : after).getBytes(before.charset());
    }

    private String set(String section, String key, String value) throws DocumentException {
        String entry = key + ": " + value;
        Node root = YamlReader.compose(file, text).orElse(null);
        if (!(root instanceof MappingNode top)) {
            return addLine(text.length(), section + ":" + newline + "  " + entry);
        }
        NodeTuple named = entryOf(top, section);
        if (named == null) {
            return top.getFlowStyle() == FlowStyle.FLOW
                    ? add(top, section + ": {" + entry + "}")
                    : addLine(text.length(), indentOf(top) + section + ":" + newline + indentOf(top) + "  " + entry);
        } else if (named.getValueNode() instanceof MappingNode block) {
            NodeTuple old = entryOf(block, key);
            return old == null ? add(block, entry) : replace(old.getValueNode(), value);
        }
        Node nothing = named.getValueNode();
        return top.getFlowStyle() == FlowStyle.FLOW || start(nothing) < end(nothing)
                ? replace(nothing, "{" + entry + "}")
                : addLine(nextLine(end(nothing)), indentOf(top) + "  " + entry);
    }

    /** A block's new entry goes after its last one, unless that spans lines; then it goes first. */
    private String add(MappingNode mapping, String entry) {
        if (mapping.getFlowStyle() == FlowStyle.FLOW) {
            int inside = text.indexOf('{', start(mapping)) + 1;
            return splice(inside, inside, entry + (mapping.getValue().isEmpty() ? "" : ", "));
        }
        if (mapping.getValue().getLast().getValueNode() instanceof ScalarNode last && !spansLines(last)) {
            return addLine(nextLine(end(last)), indentOf(mapping) + entry);
        }
        int first = start(mapping.getValue().getFirst().getKeyNode());
        return splice(first, first, entry + newline + indentOf(mapping));
    }

    private String replace(Node old, String value) throws DocumentException {
        if (old.getAnchor().isPresent()) {
            throw new DocumentException(file, 0, "other places share this value", "edit it yourself");
        }
        String written = text.substring(start(old), end(old));
        return splice(
                start(old), start(old) + written.stripTrailing().length(), written.isEmpty() ? " " + value : value);
    }

    private String addLine(int at, String line) {
        return splice(at, at, (at == 0 || text.charAt(at - 1) == '\n' ? "" : newline) + line + newline);
    }

    private String splice(int from, int to, String inserted) {
        return text.substring(0, from) + inserted + text.substring(to);
    }

    private int nextLine(int from) {
        int lineEnd = text.indexOf('\n', from);
        return lineEnd < 0 ? text.length() : lineEnd + 1;
    }

    private boolean spansLines(Node node) {
        return text.substring(start(node), end(node)).contains("\n");
    }

    private int start(Node node) {
        return offsetOf(node.getStartMark().orElseThrow());
    }

    private int end(Node node) {
        return offsetOf(node.getEndMark().orElseThrow());
    }

    /** The parser counts code points. */
    private int offsetOf(Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private static String indentOf(MappingNode mapping) {
        Node firstKey = mapping.getValue().getFirst().getKeyNode();
        return " ".repeat(firstKey.getStartMark().orElseThrow().getColumn());
    }

    private static @Nullable NodeTuple entryOf(MappingNode mapping, String key) {
        return mapping.getValue().stream()
                .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equals(key))
                .findFirst()
                .orElse(null);
    }
}
