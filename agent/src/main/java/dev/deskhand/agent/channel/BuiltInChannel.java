package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.Failure;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A channel of ours. Its failures name keys and never their values, which may be credentials. */
interface BuiltInChannel extends Channel {
    /** The detail of a failure that names the key at fault. */
    String KEY = "key";

    /** What its entry may hold besides {@code kind} and {@code enabled}. */
    List<String> keys();

    /** Throws what {@link #send} would throw before it sent anything. */
    void check(JsonNode config, Caller caller);

    static Failure wrong(String key, String complaint, String cure) {
        return Failure.invalid(key + " " + complaint, cure).with(KEY, key);
    }

    static String required(JsonNode config, String key) {
        return filled(
                key,
                config.path(key)
                        .stringValueOpt()
                        .filter(text -> !text.isBlank())
                        .orElseThrow(() -> wrong(key, "is missing, blank or not text", "give the channel its " + key)));
    }

    /** A path, which starts in the workspace unless it is absolute or starts with {@code ~/}. */
    static Path path(JsonNode config, String key, Caller caller) {
        String written = required(config, key);
        try {
            return written.startsWith("~/")
                    ? caller.folders().user().resolve(written.substring(2))
                    : caller.workspace().resolve(written);
        } catch (InvalidPathException _) {
            throw wrong(key, "is not a path", "name a file");
        }
    }

    static Map<String, String> pairs(JsonNode config, String key) {
        JsonNode map = config.path(key);
        if ((config.hasNonNull(key) && !map.isObject()) || map.valueStream().anyMatch(JsonNode::isContainer)) {
            throw wrong(key, "is not a map of names to text", "write one \"name: value\" on each line below it");
        }
        return map.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, pair -> filled(key, pair.getValue().asString(""))));
    }

    private static String filled(String key, String text) {
        List<String> unset = EnvPlaceholders.in(text);
        if (!unset.isEmpty()) {
            throw wrong(
                    key, "needs " + unset.getFirst() + ", which is not set", "set it where the host starts Deskhand");
        }
        return text;
    }
}
