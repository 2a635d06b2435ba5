package dev.deskhand.agent.role;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Digests;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Collects all that a role asks for beyond words and limits. It is what the user is shown, and what trust covers. */
record TrustRequestBuilder(WatchedFiles files, Path workspace, ObjectNode json) {
    private static final List<String> BLOCKS = List.of("hooks", "copilot", "notifications", "extensions");
    private static final Pattern RELATIVE_IMPORT =
            Pattern.compile("\\b(?:from|import|require)\\s*+\\(?\\s*+[\"'`](\\.\\.?/[^\"'`\n]{1,300})[\"'`]");
    private static final List<String> ENDINGS =
            List.of("", ".js", ".mjs", ".cjs", ".ts", ".json", "/index.js", "/index.ts");

    private static final Pattern SCRIPT = Pattern.compile(".*\\.([cm]?[jt]s|sh|py|ps1|cmd|bat)|package\\.json");
    private static final int MAX_FOLDERS = 1000;
    private static final int MAX_SCRIPT_MIB = 4;

    /** Takes a role's YAML before its placeholders are filled. */
    void blocks(String id, DocumentNode written) {
        for (String key : BLOCKS) {
            if (!written.at(key).absent()) {
                json.withObjectProperty(key).set(id, written.at(key).json());
            }
        }
    }

    /** The modules' text and that of the files they import by relative path, so that an edit to either shows. */
    void modules(Path folder, DocumentNode role) {
        var waiting = new ArrayDeque<Path>();
        Stream.of("hooks", "extensions")
                .flatMap(key -> role.at(key).json().findValues("module").stream())
                .filter(JsonNode::isString)
                .forEach(module -> resolve(folder, module.asString()).ifPresent(waiting::add));
        cover(waiting);
    }

    /** Every script in the folder of a role that runs any: a module can compute a name, and a command can give one. */
    void scripts(Path folder) {
        if (Stream.of("hooks", "extensions", "notifications").anyMatch(json::has)) {
            var found = new ArrayDeque<Path>();
            collect(folder, found, new HashSet<>());
            cover(found);
        }
    }

    private void collect(Path folder, Queue<Path> found, Set<Path> visited) {
        if (visited.size() < MAX_FOLDERS && visited.add(WorkspacePath.real(folder))) {
            for (Path entry : files.list(folder)) {
                if (Files.isDirectory(entry) && !entry.endsWith("node_modules")) {
                    collect(entry, found, visited);
                } else if (SCRIPT.matcher(RoleFolders.nameOf(entry)).matches()) {
                    found.add(WorkspacePath.real(entry));
                }
            }
        }
    }

    private void cover(Queue<Path> waiting) {
        while (!waiting.isEmpty()) {
            Path file = waiting.remove();
            ObjectNode modules = json.withObjectProperty("modules");
            if (modules.has(shown(file))) {
                continue;
            }
            try {
                String code = code(file);
                modules.put(shown(file), "sha256 " + Digests.of(code));
                RELATIVE_IMPORT
                        .matcher(code)
                        .results()
                        .flatMap(found -> resolve(file.resolveSibling(""), found.group(1)).stream())
                        .forEach(waiting::add);
            } catch (DocumentException _) {
                modules.put(shown(file), "unread, at " + WatchedFiles.stamp(file));
            }
        }
    }

    /** A script need not be UTF-8 to run, so any other is taken byte by byte, and still shows its imports. */
    private String code(Path file) throws DocumentException {
        try {
            return files.text(file);
        } catch (DocumentException _) {
            return new String(Documents.bytes(file, MAX_SCRIPT_MIB), StandardCharsets.ISO_8859_1);
        }
    }

    /** The words of a prompt may change freely; any other value around a variable decides where that goes. */
    void variables(DocumentNode written) {
        for (EnvPlaceholders.Use use : EnvPlaceholders.in(written)) {
            DocumentNode where = use.where();
            boolean words =
                    List.of("prompt", "description").contains(where.path().getLast());
            String value = words ? "" : ": " + where.text().orElse("");
            variable(use.variable(), shown(written.file()) + " " + where.name() + value);
        }
    }

    void variables(Path file, String text) {
        EnvPlaceholders.in(text).forEach(variable -> variable(variable, shown(file)));
    }

    void outsideFile(Path file) {
        json.withArrayProperty("files outside the workspace").add(file.toString());
    }

    void replaces(Role project, Path own) {
        ObjectNode request = json.withObjectProperty("replaces your role").put("folder", own.toString());
        project.tree()
                .forEach(role -> role.policy()
                        .rules()
                        .forEach(rule -> request.withArrayProperty("tools of " + role.id())
                                .add(rule.toString())));
        project.tree().forEach(role -> request.withArrayProperty("roles").add(role.id()));
    }

    private void variable(String name, String where) {
        json.withObjectProperty("variables").withArrayProperty(name).add(where);
    }

    private Optional<Path> resolve(Path folder, String name) {
        try {
            return ENDINGS.stream()
                    .map(ending -> folder.resolve(name + ending))
                    .filter(files::isFile)
                    .findFirst()
                    .map(WorkspacePath::real);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private String shown(Path file) {
        Path real = WorkspacePath.real(file);
        Path base = WorkspacePath.real(workspace);
        return (real.startsWith(base) ? base.relativize(real) : real).toString();
    }
}
