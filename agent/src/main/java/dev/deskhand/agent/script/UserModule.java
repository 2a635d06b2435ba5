package dev.deskhand.agent.script;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One version of a user's module. Calling a later version of the same file disposes of this one. */
public final class UserModule {
    /** How long a call may take unless its declaration says otherwise. */
    public static final Duration USUAL_LIMIT = Duration.ofSeconds(10);

    private static final Pattern IMPORT =
            Pattern.compile("(?:from|import|require)[\\s(]{0,40}[\"'`](\\.{1,2}/[\\w./@ -]{1,300})[\"'`]");
    private static final int MOST_FILES = 500;

    /** Does what a module asks for in mid-call, or throws a {@link Failure}. */
    public interface Requests {
        Requests NONE = (method, _) -> {
            throw failed(method + " is not available here");
        };

        void serve(String method, JsonNode params);
    }

    private final NodeProcessPool scripts;
    private final Path file;
    private final Map<Path, String> digests = new TreeMap<>();
    private final Map<Path, String> stamps = new HashMap<>();
    private final String version;

    UserModule(NodeProcessPool scripts, Path file) {
        this.scripts = scripts;
        this.file = file;
        read(file);
        version = Digests.fileName(digests.toString());
    }

    public Path file() {
        return file;
    }

    /** The SHA-256 of the module and of each file that it imports by a relative path. */
    public Map<Path, String> digests() {
        return Collections.unmodifiableMap(digests);
    }

    /** Whether one of those files has changed. An outdated script does not run, since nobody has vouched for it. */
    public boolean outdated() {
        return stamps.entrySet().stream().anyMatch(seen -> !seen.getValue().equals(stampOf(seen.getKey())));
    }

    /** Calls an exported function and waits for its value. */
    public JsonNode call(Caller caller, String export, Object... arguments) {
        ObjectNode params = Json.object().put("name", export).set("args", Json.tree(arguments));
        return run(caller, "call", params, USUAL_LIMIT, new Cancellation(), Requests.NONE);
    }

    /** Runs one of the operations of {@code module.js}. Whatever goes wrong in the module is a {@link Failure}. */
    public JsonNode run(
            Caller caller, String operation, JsonNode params, Duration limit, Cancellation cancel, Requests requests) {
        if (!operation.equals("unload") && outdated()) {
            throw failed(file + " has just changed");
        }
        ObjectNode request = Json.object()
                .put("op", operation)
                .put("file", file.toString())
                .put("version", version)
                .set("params", params);
        return scripts.runner(caller).call(request, caller, limit, cancel, requests);
    }

    static Failure failed(String reason) {
        return new Failure(Code.SCRIPT_ERROR, Texts.cut(Texts.oneLine(reason), 500), "correct the module");
    }

    private void read(Path source) {
        if (stamps.size() >= MOST_FILES || stamps.putIfAbsent(source, stampOf(source)) != null) {
            return;
        }
        try {
            String code = Files.isRegularFile(source) ? Encoding.read(Files.readAllBytes(source)) : "";
            digests.put(source, Digests.of(code));
            for (Matcher found = IMPORT.matcher(code); found.find(); ) {
                Stream.of("", ".js", ".json", "/index.js")
                        .map(ending ->
                                source.resolveSibling(found.group(1) + ending).normalize())
                        .filter(Files::isRegularFile)
                        .findFirst()
                        .ifPresent(this::read);
            }
        } catch (IOException _) {
            // Node says why, when it tries to load it.
        }
    }

    private static String stampOf(Path file) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + ":" + attributes.size();
        } catch (IOException _) {
            return "";
        }
    }
}
