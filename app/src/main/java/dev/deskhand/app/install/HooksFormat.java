package dev.deskhand.app.install;

import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The {@code hooks} of Codex and Claude Code. The entry is an object with our one group for each event. */
record HooksFormat() implements HostFileFormat {
    /** The status message by which our hooks are known. Other programs have a {@code hook} command too. */
    static final String LABEL = "Deskhand";

    private static final String HOOKS = "hooks";
    private static final JsonFormat JSON = new JsonFormat(HOOKS);

    @Override
    public JsonNode parse(String text) {
        return JSON.parse(text);
    }

    @Override
    public JsonNode entryIn(JsonNode document) {
        ObjectNode entry = Json.object();
        document.path(HOOKS)
                .forEachEntry((event, groups) -> placeIn(groups).ifPresent(i -> entry.set(event, groups.path(i))));
        return entry.isEmpty() ? JsonNodeFactory.instance.missingNode() : entry;
    }

    @Override
    public JsonNode restOf(JsonNode document) {
        JsonNode rest = document.deepCopy();
        if (rest instanceof ObjectNode root && root.get(HOOKS) instanceof ObjectNode events) {
            events.removeIf(groups -> groups instanceof ArrayNode list
                    && list.removeIf(HooksFormat::isOurs).isEmpty());
            if (events.isEmpty()) {
                root.remove(HOOKS);
            }
        }
        return rest;
    }

    /** Ours go last, since Codex remembers its user's trust in a hook by that hook's place. */
    @Override
    public String put(String text, ObjectNode entry) {
        String edited = text;
        for (var event : List.copyOf(entry.properties()).reversed()) {
            JsonNode groups = parse(edited).path(HOOKS).path(event.getKey());
            if (groups.isEmpty() || !groups.isArray()) {
                JsonNode only = Json.object().set(event.getKey(), Json.array().add(event.getValue()));
                edited = JsonFormat.merged(edited, Json.object().set(HOOKS, only));
            } else {
                int place = placeIn(groups).orElse(groups.size());
                if (!groups.path(place).equals(event.getValue())) {
                    edited = JsonFormat.withItem(edited, List.of(HOOKS, event.getKey()), place, event.getValue());
                }
            }
        }
        return edited;
    }

    @Override
    public String remove(String text, Set<String> kept) {
        String edited = text;
        for (var event : parse(text).path(HOOKS).properties()) {
            OptionalInt place = placeIn(event.getValue());
            if (place.isPresent()) {
                edited = event.getValue().size() == 1 && !kept.contains(event.getKey())
                        ? JsonFormat.without(edited, List.of(HOOKS), event.getKey())
                        : JsonFormat.without(edited, List.of(HOOKS, event.getKey()), "" + place.getAsInt());
            }
        }
        return parse(edited).path(HOOKS).isEmpty() && !kept.contains(HOOKS)
                ? JsonFormat.without(edited, List.of(), HOOKS)
                : edited;
    }

    @Override
    public Set<String> emptyContainers(JsonNode document) {
        var empty = new TreeSet<>(JSON.emptyContainers(document));
        document.path(HOOKS).forEachEntry((event, groups) -> {
            if (groups.isArray() && groups.isEmpty()) {
                empty.add(event);
            }
        });
        return empty;
    }

    private static OptionalInt placeIn(JsonNode groups) {
        return IntStream.range(0, groups.size())
                .filter(i -> isOurs(groups.path(i)))
                .findFirst();
    }

    private static boolean isOurs(JsonNode group) {
        return group.path(HOOKS).size() == 1
                && group.at("/hooks/0/statusMessage").stringValue("").equals(LABEL);
    }
}
