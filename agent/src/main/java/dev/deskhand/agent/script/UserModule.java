package dev.deskhand.agent.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import dev.deskhand.core.time.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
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
    private static final String THREW = "threw";

    static final Consumer<JsonNode> NO_HOST = _ -> {
        throw failed("its call is over, or has no host");
    };

    private final NodeProcessPool node;
    private final Path file;
    private final Map<Path, String> digests = new TreeMap<>();
    private final WatchedFiles files = new WatchedFiles();
    private final String version;

    UserModule(NodeProcessPool node, Path file) {
        this.node = node;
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

    /** Whether one of those files has changed. An outdated module does not run, since nobody has vouched for it. */
    public boolean outdated() {
        return files.changed();
    }

    /** Calls an exported function and waits for its value. */
    public JsonNode call(Caller caller, String export, Object... arguments) {
        ObjectNode params = Json.object().put("name", export).set("args", Json.tree(arguments));
        return run(caller, "call", params, USUAL_LIMIT, new Cancellation());
    }

    /** Runs one of the operations of {@code module.js}. Whatever goes wrong in the module is a {@link Failure}. */
    public JsonNode run(Caller caller, String operation, JsonNode params, Duration limit, Cancellation cancel) {
        return run(caller, operation, params, limit, cancel, NO_HOST);
    }

    /** {@code host} does the {@code method} that the module asks for meanwhile, or throws a {@link Failure}. */
    public JsonNode run(
            Caller caller,
            String operation,
            JsonNode params,
            Duration limit,
            Cancellation cancel,
            Consumer<JsonNode> host) {
        if (!operation.equals("unload") && outdated()) {
            throw failed(file + " has just changed");
        }
        ObjectNode request = Json.object()
                .put("op", operation)
                .put("file", file.toString())
                .put("version", version)
                .set("params", params);
        return node.call(request, caller, limit, cancel, host);
    }

    /** Whether the module itself threw or did not load, as opposed to giving no answer. */
    public static boolean threw(Failure failure) {
        return failure.details().containsKey(THREW);
    }

    static Failure thrown(String what) {
        return failed(what).with(THREW, true);
    }

    static Failure failed(String reason) {
        return new Failure(Code.SCRIPT_ERROR, Texts.cut(Texts.oneLine(reason), 500), "correct the module");
    }

    private void read(Path source) {
        if (digests.size() >= MOST_FILES || digests.containsKey(source)) {
            return;
        }
        try {
            byte[] bytes = files.isFile(source) ? Files.readAllBytes(source) : new byte[0];
            digests.put(source, digestOf(bytes));
            String code = new String(bytes, UTF_8);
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

    /** Trust is kept by this, and a byte-order mark does not count. */
    private static String digestOf(byte[] bytes) {
        try {
            return Digests.of(Utf8.decode(bytes, "a module"));
        } catch (Utf8.MalformedException _) {
            return Digests.of(bytes);
        }
    }
}
