package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import java.net.http.HttpClient;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * A channel of ours, as a record of what its entry holds besides {@code kind} and {@code enabled}. Its failures name
 * keys and never their values, which may be credentials.
 */
interface BuiltInChannel {
    /** The detail of a failure that names the key at fault. */
    String KEY = "key";

    /** What delivers a message, as {@link Channel#send} describes it. Throws for all that can be known beforehand. */
    Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http);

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
        JsonNode json = map.json();
        if ((!map.absent() && !json.isObject()) || json.valueStream().anyMatch(JsonNode::isContainer)) {
            String key = map.path().getLast();
            throw wrong(key, "is not a map of names to text", "write one \"name: value\" on each line below it");
        }
        var pairs = new HashMap<String, String>();
        map.entries().forEach((name, value) -> pairs.put(name, value.text().orElse("")));
        return pairs;
    }
}
