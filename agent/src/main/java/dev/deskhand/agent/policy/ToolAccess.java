package dev.deskhand.agent.policy;

import dev.deskhand.core.storage.WorkspacePath;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One thing that a call does. A call is allowed only if each of them is.
 *
 * @param spellings the ways to write its command, file or address, of which a pattern must match one; none if that
 *     cannot be told from the arguments
 * @param implied whether it is only a guess at what a command runs in turn
 */
record ToolAccess(ToolKind kind, List<String> spellings, boolean implied) {
    private static final Pattern PATCHED_FILE =
            Pattern.compile("(?m)^\\s*+\\*\\*\\* (Add File|Update File|Delete File|Move to): *+(.+)$");

    /** What the call does, by the names that the hosts give to its arguments. None for a tool of no kind. */
    static List<ToolAccess> of(String tool, JsonNode arguments, CallPlace place) {
        Set<ToolKind> kinds = ToolKind.of(tool);
        var all = new ArrayList<ToolAccess>();
        if (kinds.contains(ToolKind.BASH)) {
            texts(arguments, "command", "cmd", "chars").forEach(script -> commands(script, all));
        } else if (tool.endsWith("patch")) {
            (arguments.isString()
                            ? Stream.of(arguments.stringValue())
                            : texts(arguments, "command", "patchText", "patch", "input"))
                    .flatMap(patch -> PATCHED_FILE.matcher(patch).results())
                    .forEach(line -> files(
                            line.group(1).equals("Add File") ? ToolKind.WRITE : ToolKind.EDIT,
                            line.group(2).strip(),
                            place,
                            all));
        } else if (tool.equals("str_replace_editor")) {
            ToolKind kind = switch (arguments.path("command").stringValue("")) {
                case "view" -> ToolKind.READ;
                case "create" -> ToolKind.WRITE;
                default -> ToolKind.EDIT;
            };
            texts(arguments, "path").forEach(file -> files(kind, file, place, all));
        } else if (!tool.startsWith("lsp_")) {
            // A language server's edit can reach any file.
            kinds.forEach(kind -> subjects(kind, arguments, place, all));
        }
        return all.isEmpty() ? kinds.stream().map(ToolAccess::unknown).toList() : all;
    }

    static ToolAccess unknown(ToolKind kind) {
        return new ToolAccess(kind, List.of(), false);
    }

    private static void subjects(ToolKind kind, JsonNode arguments, CallPlace place, List<ToolAccess> all) {
        Stream<String> paths = texts(arguments, "file_path", "filePath", "path", "notebook_path");
        switch (kind) {
            case READ, EDIT, WRITE, LIST -> paths.forEach(file -> files(kind, file, place, all));
            default -> {
                List<String> named = texts(
                                arguments, "url", "query", "pattern", "subagent_type", "agent_type", "name", "skill")
                        .toList();
                all.add(new ToolAccess(kind, named, false));
                paths.forEach(folder -> files(ToolKind.EXTERNAL_DIRECTORY, folder, place, all));
            }
        }
    }

    private static void commands(String script, List<ToolAccess> all) {
        ShellCommands commands = ShellCommands.in(script);
        commands.written().forEach(command -> all.add(new ToolAccess(ToolKind.BASH, List.of(command), false)));
        commands.implied().forEach(command -> all.add(new ToolAccess(ToolKind.BASH, List.of(command), true)));
        if (!commands.complete()) {
            all.add(unknown(ToolKind.BASH));
        }
    }

    /** The file as it is named, and the one that a link there leads to. */
    private static void files(ToolKind kind, String written, CallPlace place, List<ToolAccess> all) {
        try {
            Path workspace = WorkspacePath.real(place.workspace());
            Path named =
                    place.workspace().resolve(written.startsWith("~/") ? place.home() + written.substring(1) : written);
            Path real = realOf(named);
            if (kind != ToolKind.EXTERNAL_DIRECTORY) {
                all.add(new ToolAccess(kind, spellings(named.normalize(), place.workspace(), place), false));
                all.add(new ToolAccess(kind, spellings(real, workspace, place), false));
            }
            if (!real.startsWith(workspace)) {
                all.add(new ToolAccess(ToolKind.EXTERNAL_DIRECTORY, spellings(real, workspace, place), false));
            }
        } catch (InvalidPathException _) {
            all.add(unknown(kind));
        }
    }

    /** A file that does not exist yet may still lie behind a link. */
    private static Path realOf(Path file) {
        Path folder = file.getParent();
        return folder == null || Files.exists(file)
                ? WorkspacePath.real(file)
                : realOf(folder).resolve(file.getFileName()).normalize();
    }

    private static List<String> spellings(Path file, Path workspace, CallPlace place) {
        var ways = new ArrayList<>(List.of(file.toString()));
        if (file.startsWith(workspace)) {
            Stream.of("", "./", "/").forEach(start -> ways.add(start + workspace.relativize(file)));
        }
        if (file.startsWith(place.home())) {
            ways.add("~/" + place.home().relativize(file));
        }
        return ways.stream().map(way -> way.replace('\\', '/')).toList();
    }

    /** Some hosts give a command as a list of words. */
    private static Stream<String> texts(JsonNode arguments, String... names) {
        return Stream.of(names)
                .map(arguments::path)
                .filter(value -> value.isString() || value.isArray())
                .map(value -> value.isString()
                        ? value.stringValue()
                        : String.join(
                                " ",
                                value.valueStream()
                                        .map(word -> "'" + word.asString("").replace("'", "'\\''") + "'")
                                        .toList()));
    }
}
