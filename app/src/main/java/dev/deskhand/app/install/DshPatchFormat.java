package dev.deskhand.app.install;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.io.ContentReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** DSH's YAML list of patches, in which the entry is the one row of an {@code insert}. */
record DshPatchFormat() implements HostFileFormat {

    private static final Pattern ITEM = Pattern.compile("( *)-\\s");
    private static final Pattern EMPTY_LIST = Pattern.compile("\\[ *\\] *\\R");

    @Override
    public JsonNode parse(String text) {
        try {
            DocumentNode patches = Documents.yaml(Path.of(""), text);
            return patches.json().isMissingNode() ? Json.array() : patches.json();
        } catch (DocumentException e) {
            var place = new TokenStreamLocation(ContentReference.unknown(), -1, e.line(), -1);
            throw new StreamReadException(null, e.finding().detail(), place);
        }
    }

    @Override
    public JsonNode entryIn(JsonNode document) {
        return document.valueStream()
                .flatMap(patch -> patch.path("insert").valueStream())
                .filter(DshPatchFormat::isEntry)
                .findFirst()
                .orElse(JsonNodeFactory.instance.missingNode());
    }

    @Override
    public JsonNode restOf(JsonNode document) {
        return document.deepCopy() instanceof ArrayNode patches ? patches.removeIf(DshPatchFormat::isOurs) : document;
    }

    @Override
    public String put(String text, ObjectNode entry) {
        return HostFileFormat.editLines(text, lines -> {
            String indent = indentOf(lines);
            int place = drop(lines, text);
            if (parse(text).isEmpty()) {
                lines.removeIf(EMPTY_LIST.asMatchPredicate());
                place = lines.size();
            }
            String ending = HostFileFormat.lineEnding(text);
            var patch = new StringJoiner(
                    ending + indent + "      ", indent + "- insert:" + ending + indent + "    - ", ending);
            entry.forEachEntry((key, value) -> patch.add(key + ": " + Json.write(value)));
            lines.add(place, patch.toString());
        });
    }

    @Override
    public String remove(String text, Set<String> kept) {
        return HostFileFormat.editLines(text, lines -> {
            int place = drop(lines, text);
            if (lines.stream().allMatch(DshPatchFormat::saysNothing)) {
                lines.add(place, "[]" + HostFileFormat.lineEnding(text));
            }
        });
    }

    /** Removes our patch, and returns the line at which it stood or would go. */
    private int drop(List<String> lines, String text) {
        String indent = indentOf(lines);
        List<Integer> starts = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).startsWith(indent + "-")
                        && ITEM.matcher(lines.get(i)).lookingAt())
                .boxed()
                .toList();
        JsonNode patches = parse(text);
        for (int i = 0; i < starts.size(); i++) {
            if (isOurs(patches.path(i))) {
                int end = i + 1 < starts.size() ? starts.get(i + 1) : lines.size();
                while (saysNothing(lines.get(end - 1))) {
                    end--;
                }
                lines.subList(starts.get(i), end).clear();
                return starts.get(i);
            }
        }
        return lines.size();
    }

    private static String indentOf(List<String> lines) {
        Stream<Matcher> items = lines.stream().map(ITEM::matcher).filter(Matcher::lookingAt);
        return items.findFirst().map(item -> item.group(1)).orElse("");
    }

    private static boolean isOurs(JsonNode patch) {
        return patch.size() == 1
                && patch.path("insert").size() == 1
                && isEntry(patch.path("insert").path(0));
    }

    private static boolean isEntry(JsonNode row) {
        return NAME.equals(row.path("id").stringValue(""));
    }

    private static boolean saysNothing(String line) {
        return line.isBlank() || line.strip().startsWith("#") || line.strip().equals("---");
    }
}
