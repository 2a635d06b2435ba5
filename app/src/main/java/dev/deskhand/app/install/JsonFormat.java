package dev.deskhand.app.install;

import dev.deskhand.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** JSON, with or without comments and trailing commas, that keeps its servers in one top-level object. */
record JsonFormat(String container) implements ServersFormat {
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    private static final Pattern COMMA = Pattern.compile("(?:\\s|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+,");
    private static final Pattern INDENT = Pattern.compile("(?m)^([ \\t]+)\"");

    /** Offsets of a member's name, its value, and the character after that. */
    private record Member(String name, int start, int value, int end) {}

    @Override
    public JsonNode parse(String text) {
        JsonNode document = READER.readTree(text);
        return document.isMissingNode() ? Json.object() : document;
    }

    @Override
    public String put(String text, ObjectNode entry) {
        return merged(text, Json.object().set(container, Json.object().set(NAME, entry)));
    }

    /** The text with these values written over those that it has. */
    static String merged(String text, JsonNode wanted) {
        String ending = HostFileFormat.lineEnding(text);
        String edited =
                READER.readTree(text).isMissingNode() ? text + (text.isBlank() ? "" : ending) + "{}" + ending : text;
        return merge(edited, rootOf(edited), 1, wanted);
    }

    @Override
    public String remove(String text, Set<String> kept) {
        int servers = find(text, rootOf(text), container).orElseThrow().value();
        String edited = cut(text, servers, NAME);
        return edited.startsWith("{}", servers) && !kept.contains(container)
                ? cut(edited, rootOf(edited), container)
                : edited;
    }

    @Override
    public Set<String> emptyContainers(JsonNode document) {
        return document.path(container).isObject() && document.path(container).isEmpty() ? Set.of(container) : Set.of();
    }

    /** The text with this item in a list that is not empty: in place of the one at that index, or after the last. */
    static String withItem(String text, List<String> path, int index, JsonNode item) {
        List<Member> items = members(text, startOf(text, path));
        Member old = items.get(Math.min(index, items.size() - 1));
        String before = index < items.size()
                ? text.substring(0, old.start())
                : text.substring(0, old.end()) + "," + newLine(text, path.size() + 1);
        return before + Json.write(item) + text.substring(old.end());
    }

    /** The text without one member of the object or list at that path. An item's name is its index. */
    static String without(String text, List<String> path, String name) {
        return cut(text, startOf(text, path), name);
    }

    private static int startOf(String text, List<String> path) {
        int start = rootOf(text);
        for (String name : path) {
            start = find(text, start, name).orElseThrow().value();
        }
        return start;
    }

    /** Writes into the object at {@code brace} only the values that differ. */
    private static String merge(String text, int brace, int depth, JsonNode wanted) {
        String edited = text;
        for (var entry : List.copyOf(wanted.properties()).reversed()) {
            Member member = find(edited, brace, entry.getKey()).orElse(null);
            JsonNode value = entry.getValue();
            if (member == null) {
                edited = insert(edited, brace, depth, entry.getKey(), value);
            } else if (value.isObject() && edited.charAt(member.value()) == '{') {
                edited = merge(edited, member.value(), depth + 1, value);
            } else if (!READER.readTree(edited.substring(member.value(), member.end()))
                    .equals(value)) {
                edited = edited.substring(0, member.value())
                        + write(edited, value, depth)
                        + edited.substring(member.end());
            }
        }
        return edited;
    }

    /** In first place, so that no line of the user's needs a new comma. */
    private static String insert(String text, int brace, int depth, String name, JsonNode value) {
        String member = newLine(text, depth) + Json.write(name) + ": " + write(text, value, depth);
        String after =
                !members(text, brace).isEmpty() ? "," : text.charAt(brace + 1) == '}' ? newLine(text, depth - 1) : "";
        return text.substring(0, brace + 1) + member + after + text.substring(brace + 1);
    }

    /** Takes a member out with one comma and the space before it, and leaves the comments around it. */
    private static String cut(String text, int brace, String name) {
        List<Member> members = members(text, brace);
        Member member = find(text, brace, name).orElseThrow();
        int place = members.indexOf(member);
        var edited = new StringBuilder(text);
        int following = commaAfter(text, member);
        if (following >= 0) {
            edited.deleteCharAt(following);
        }
        int start = text.substring(0, member.start()).stripTrailing().length();
        // A line comment needs its line ending, or it would swallow what follows the member.
        String before =
                text.substring(place == 0 ? brace : members.get(place - 1).end(), start);
        boolean afterComment = "{[,".indexOf(text.charAt(start - 1)) < 0 || before.contains("//");
        edited.delete(afterComment ? member.start() : start, member.end());
        if (following < 0 && place > 0) {
            edited.deleteCharAt(commaAfter(text, members.get(place - 1)));
        }
        String inside = edited.substring(brace + 1);
        return inside.stripLeading().startsWith("}")
                ? edited.substring(0, brace + 1) + inside.stripLeading()
                : edited.toString();
    }

    private static int commaAfter(String text, Member member) {
        Matcher comma = COMMA.matcher(text).region(member.end(), text.length());
        return comma.lookingAt() ? comma.end() - 1 : -1;
    }

    private static String write(String text, JsonNode value, int depth) {
        if (value.isArray()) {
            return value.valueStream().map(Json::write).collect(Collectors.joining(", ", "[", "]"));
        } else if (!value.isObject()) {
            return Json.write(value);
        }
        return value.propertyStream()
                .map(member -> newLine(text, depth + 1) + Json.write(member.getKey()) + ": "
                        + write(text, member.getValue(), depth + 1))
                .collect(Collectors.joining(",", "{", newLine(text, depth) + "}"));
    }

    private static String newLine(String text, int depth) {
        Matcher indent = INDENT.matcher(text);
        return HostFileFormat.lineEnding(text) + (indent.find() ? indent.group(1) : "  ").repeat(depth);
    }

    private static int rootOf(String text) {
        try (JsonParser parser = READER.createParser(text.toCharArray())) {
            parser.nextToken();
            return (int) parser.currentTokenLocation().getCharOffset();
        }
    }

    private static Optional<Member> find(String text, int brace, String name) {
        return members(text, brace).stream()
                .filter(member -> member.name().equals(name))
                .findFirst();
    }

    private static List<Member> members(String text, int brace) {
        var members = new ArrayList<Member>();
        try (JsonParser parser = READER.createParser(text.substring(brace).toCharArray())) {
            parser.nextToken();
            boolean list = parser.isExpectedStartArrayToken();
            while (!parser.nextToken().isStructEnd()) {
                String name = list ? Integer.toString(members.size()) : parser.currentName();
                int start = brace + (int) parser.currentTokenLocation().getCharOffset();
                if (!list) {
                    parser.nextToken();
                }
                int value = brace + (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                int end = brace + (int) parser.currentLocation().getCharOffset();
                members.add(new Member(name, start, value, end));
            }
        }
        return members;
    }
}
