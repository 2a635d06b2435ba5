package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Failure;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A channel of ours. Its failures name keys and never their values, which may be credentials.
 *
 * @param <S> what its entry holds besides {@code kind} and {@code enabled}
 */
interface BuiltInChannel<S extends Record> {
    /** The detail of a failure that names the key at fault. */
    String KEY = "key";

    /** What delivers a message, as {@link Channel#send} describes it. Throws for all that can be known beforehand. */
    Consumer<JsonNode> prepare(S settings, Caller caller);

    static Failure wrong(String key, String complaint, String cure) {
        return Failure.invalid(key + " " + complaint, cure).with(KEY, key);
    }

    /** A path, which starts in the workspace unless it is absolute or starts with {@code ~/}. */
    static Path path(String key, String written, Caller caller) {
        try {
            return caller.folders().resolve(caller.workspace(), written);
        } catch (InvalidPathException _) {
            throw wrong(key, "is not a path", "name a file");
        }
    }

    /** Not bound as a map, whose errors would name an entry: a forgotten space makes a credential part of its name. */
    static Map<String, String> pairs(DocumentNode map) {
        if ((!map.absent() && !map.json().isObject())
                || map.json().valueStream().anyMatch(JsonNode::isContainer)) {
            throw wrong(
                    map.path().getLast(),
                    "is not a map of names to text",
                    "write one \"name: value\" on each line below it");
        }
        return map.entries().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, pair -> pair.getValue().text().orElse("")));
    }
}
