package dev.deskhand.agent.script;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One version of a user's module. Calling a later version of the same file disposes of this one. */
public final class Script {
    /** How long a call may take unless its declaration says otherwise. */
    public static final Duration USUAL_LIMIT = Duration.ofSeconds(10);

    private static final Pattern SOURCE = Pattern.compile("(?i).*\\.[cm]?[jt]s");
    private static final int MOST_NEIGHBOURS = 500;

    /** Does what a module asks for in mid-call, or throws a {@link Failure}. */
    public interface Requests {
        Requests NONE = (method, _) -> {
            throw failed(method + " is not available here");
        };

        void serve(String method, JsonNode params);
    }

    private final Scripts scripts;
    private final Path file;
    private final String version;

    Script(Scripts scripts, Path file) {
        this.scripts = scripts;
        this.file = file;
        version = versionOf(file);
    }

    public Path file() {
        return file;
    }

    /** Whether the module, or a script near it that it may import, has changed since this was made. */
    public boolean outdated() {
        return !version.equals(versionOf(file));
    }

    /** Calls an exported function and waits for its value. */
    public JsonNode call(Caller caller, String export, Object... arguments) {
        ObjectNode params = Json.object().put("name", export).set("args", Json.tree(arguments));
        return run(caller, "call", params, USUAL_LIMIT, new Cancellation(), Requests.NONE);
    }

    /** Runs one of the operations of {@code module.js}. Whatever goes wrong in the module is a {@link Failure}. */
    public JsonNode run(
            Caller caller, String operation, JsonNode params, Duration limit, Cancellation cancel, Requests requests) {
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

    private static String versionOf(Path file) {
        var stamps = new TreeSet<String>();
        stamps.add(stampOf(file.toFile()));
        addNeighbours(file.toFile().getParentFile(), 1, stamps);
        return Integer.toHexString(stamps.toString().hashCode());
    }

    private static void addNeighbours(File folder, int depth, Set<String> stamps) {
        File[] entries = requireNonNullElse(folder.listFiles(), new File[0]);
        for (int i = 0; i < entries.length && entries.length <= MOST_NEIGHBOURS; i++) {
            String name = entries[i].getName();
            if (SOURCE.matcher(name).matches()) {
                stamps.add(stampOf(entries[i]));
            } else if (depth > 0 && !name.startsWith(".") && !name.equals("node_modules")) {
                addNeighbours(entries[i], depth - 1, stamps);
            }
        }
    }

    private static String stampOf(File file) {
        return file + ":" + file.lastModified() + ":" + file.length();
    }
}
