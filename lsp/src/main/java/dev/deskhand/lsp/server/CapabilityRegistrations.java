package dev.deskhand.lsp.server;

import dev.deskhand.lsp.source.FileUri;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** What a server has registered for since it started. */
final class CapabilityRegistrations {
    private record Registration(String method, List<PathMatcher> globs, Map<Path, Boolean> folders) {}

    private final Map<String, Registration> byId = new ConcurrentHashMap<>();
    private volatile boolean pulls;

    void add(JsonNode registration) {
        String method = registration.path("method").asString("");
        List<PathMatcher> globs = registration
                .at("/registerOptions/watchers")
                .valueStream()
                .map(watcher -> matcher(watcher.path("globPattern")))
                .toList();
        var folders = new HashMap<Path, Boolean>();
        registration
                .at("/registerOptions/watchers")
                .forEach(watcher -> addFolder(watcher.path("globPattern"), folders));
        byId.put(registration.path("id").asString(""), new Registration(method, globs, folders));
        pulls |= method.equals("textDocument/diagnostic");
    }

    void remove(JsonNode registration) {
        byId.remove(registration.path("id").asString(""));
    }

    /** Stays true, since servers renew this registration by first withdrawing it. */
    boolean pullsDiagnostics() {
        return pulls;
    }

    boolean watchesFiles() {
        return byId.values().stream().anyMatch(entry -> entry.method().equals("workspace/didChangeWatchedFiles"));
    }

    boolean watches(Path file) {
        return byId.values().stream().flatMap(entry -> entry.globs().stream()).anyMatch(glob -> glob.matches(file));
    }

    /** The folders that patterns start from, each with whether one reaches into the folders inside it. */
    Map<Path, Boolean> watchedFolders() {
        var all = new HashMap<Path, Boolean>();
        byId.values()
                .forEach(entry ->
                        entry.folders().forEach((folder, deep) -> all.merge(folder, deep, Boolean::logicalOr)));
        return all;
    }

    private static void addFolder(JsonNode glob, Map<Path, Boolean> folders) {
        String pattern = glob.isObject() ? glob.path("pattern").asString("") : glob.asString("");
        JsonNode base = glob.path("baseUri");
        String fixed = pattern.replaceAll("[*?{\\[].*", "").replaceAll("[^/]*$", "");
        String uri = glob.isObject()
                ? (base.isObject() ? base.path("uri") : base).asString("")
                : fixed.matches("(/|[A-Za-z]:).*") ? "file://" + fixed.replace("%", "%25") : "";
        FileUri.toPath(uri).ifPresent(folder -> folders.merge(folder, pattern.contains("**"), Boolean::logicalOr));
    }

    /** Goes by the pattern's last part alone: telling a server of a change too many is harmless. */
    private static PathMatcher matcher(JsonNode glob) {
        String pattern = glob.isObject() ? glob.path("pattern").asString("") : glob.asString("");
        try {
            PathMatcher names =
                    FileSystems.getDefault().getPathMatcher("glob:" + pattern.substring(pattern.lastIndexOf('/') + 1));
            return pattern.indexOf('/', (pattern + "{").indexOf('{')) >= 0
                    ? _ -> true
                    : file -> names.matches(file.getFileName());
        } catch (IllegalArgumentException _) {
            return _ -> true;
        }
    }
}
