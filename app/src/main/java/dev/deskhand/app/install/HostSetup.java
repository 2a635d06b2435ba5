package dev.deskhand.app.install;

import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.agent.role.Role;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * How Deskhand is to be set up in one host.
 *
 * @param launcher the words that run {@code deskhand}
 * @param role empty for none
 * @param hooks whether the host also gets its adapter or its hooks, where it has those
 * @param ask whether a host that we could tell to approve actions should ask the user instead
 */
public record HostSetup(
        InstallTarget host,
        Environment environment,
        List<String> launcher,
        String role,
        String tools,
        boolean sandbox,
        boolean hooks,
        boolean ask) {
    private static final List<String> EVENTS = List.of(
            "SessionStart",
            "UserPromptSubmit",
            "PreToolUse",
            "PermissionRequest",
            "PostToolUse",
            "Stop",
            "SubagentStop");
    /** Codex has no such events, or gives them too little time. */
    private static final List<String> CLAUDE_EVENTS = List.of("PostToolUseFailure", "StopFailure", "SessionEnd");
    /** Any name but {@code mcp__deskh…}, without a look-ahead. Our own tools run the hooks without a process. */
    private static final String OTHERS_TOOLS = "^([^m]|m[^c]|mc[^p]|mcp__([^d]|d[^e]|de[^s]|des[^k]|desk[^h])).*";

    private static final int SESSION_END_SECONDS = 10;
    private static final Pattern ROLE_IN_ENTRY = Pattern.compile("\"(?:--role\",|role\":)(\"(?:[^\"\\\\]|\\\\.)*+\")");

    /** How Deskhand is set up in that host now, as far as its role and hooks go. */
    public static Optional<HostSetup> found(InstallTarget host, Environment environment) {
        List<HostFile> files = new HostSetup(host, environment, List.of(), "", "", false, true, false).files();
        String entries = files.stream().map(file -> file.entry().toString()).collect(Collectors.joining());
        Matcher role = ROLE_IN_ENTRY.matcher(entries);
        boolean hooks =
                files.size() > 1 ? !files.getLast().entry().isMissingNode() : !entries.contains("dsh-mcp-client");
        return entries.isEmpty()
                ? Optional.empty()
                : Optional.of(new HostSetup(
                        host,
                        environment,
                        List.of(),
                        role.find() ? Json.parse(role.group(1)).asString() : "",
                        "",
                        false,
                        hooks,
                        false));
    }

    static boolean limitsHostTools(Role role) {
        return !Stream.of(ToolKind.values()).map(ToolKind::toString).allMatch(role.policy()::allows);
    }

    /** The hooks alone, if they are not there yet and an agent of this role needs them for its policy. */
    public List<HostFileChange> guarding(Role agent) {
        return extraFile().stream()
                .filter(file ->
                        hooks && file.entry().isMissingNode() && agent.tree().anyMatch(HostSetup::limitsHostTools))
                .map(file -> file.installing(this::fillHooks))
                .toList();
    }

    /** Every file is read and checked before any is written. */
    public List<HostFileChange> installing() {
        var server = new HostFile(host, environment);
        Optional<HostFile> extra = extraFile();
        if (hooks && host == InstallTarget.DSH) {
            return List.of(server.installing(this::fillForDsh));
        } else if (hooks && (host == InstallTarget.OPENCODE || host == InstallTarget.PI)) {
            return List.of(extra.orElseThrow().installing(this::fillLoader), server.removing());
        }
        var changes = new ArrayList<>(List.of(server.installing(serverCommand(), ask)));
        extra.ifPresent(file -> changes.add(hooks ? file.installing(this::fillHooks) : file.removing()));
        return changes;
    }

    public List<HostFileChange> removing() {
        return files().stream().map(HostFile::removing).toList();
    }

    List<HostFile> files() {
        return Stream.concat(Stream.of(new HostFile(host, environment)), extraFile().stream())
                .toList();
    }

    private Optional<HostFile> extraFile() {
        boolean moved = environment.get("CLAUDE_CONFIG_DIR").isPresent();
        return switch (host) {
            case CODEX -> beside("hooks.json", new HooksFormat());
            case CLAUDE_CODE -> beside(moved ? "settings.json" : ".claude/settings.json", new HooksFormat());
            case OPENCODE -> beside("plugins/deskhand.js", new AdapterLoaderFormat());
            case PI -> beside("extensions/deskhand.js", new AdapterLoaderFormat());
            case DSH, CURSOR, VSCODE -> Optional.empty();
        };
    }

    private Optional<HostFile> beside(String name, HostFileFormat format) {
        return Optional.of(new HostFile(host, host.file(environment).resolveSibling(name), format, environment));
    }

    private List<String> serverCommand() {
        var command = new ArrayList<>(launcher);
        command.addAll(List.of("mcp", "--shared"));
        if (sandbox) {
            command.add("--sandbox");
        }
        if (!tools.isBlank()) {
            command.addAll(List.of("--tools", tools));
        }
        command.addAll(roleFlag());
        return command;
    }

    private List<String> roleFlag() {
        return role.isEmpty() ? List.of() : List.of("--role", role);
    }

    private void fillHooks(ObjectNode entry) {
        List<String> words = Stream.of(launcher, List.of("hook", host.toString()), roleFlag())
                .flatMap(List::stream)
                .toList();
        HookCommandLine shell = HookCommandLine.of(host, System.getProperty("os.name"));
        Stream.concat(EVENTS.stream(), host == InstallTarget.CLAUDE_CODE ? CLAUDE_EVENTS.stream() : Stream.empty())
                .forEach(event -> {
                    ObjectNode group = entry.putObject(event);
                    if (event.contains("ToolUse")) {
                        // Claude Code's calls name no session, so only a hook can tell whose signal it was.
                        boolean signals = host == InstallTarget.CLAUDE_CODE && event.equals("PostToolUse");
                        group.put("matcher", OTHERS_TOOLS + (signals ? "|^mcp__deskhand__signal$" : ""));
                    }
                    ObjectNode hook = group.putArray("hooks")
                            .addObject()
                            .put("type", "command")
                            .put("command", shell.of(words, event.equals("PreToolUse") && !role.isEmpty()));
                    if (shell == HookCommandLine.POWERSHELL) {
                        hook.put("shell", "powershell");
                    }
                    // Claude Code would give it 1.5 seconds.
                    if (event.equals("SessionEnd")) {
                        hook.put("timeout", SESSION_END_SECONDS);
                    }
                    hook.put("statusMessage", HooksFormat.LABEL);
                });
    }

    private void fillLoader(ObjectNode entry) {
        fillOptions(entry.put("adapter", adapter().toUri().toString()).withObjectProperty("options"));
    }

    private void fillForDsh(ObjectNode entry) {
        entry.put("id", HostFileFormat.NAME).put("name", adapter().toString());
        ObjectNode config = entry.get("config") instanceof ObjectNode old ? old : entry.putObject("config");
        fillOptions(config.remove(List.of("serverName", "transport", "args")));
    }

    /** Options that have no flag, such as {@code computerUse}, stay as the user wrote them. */
    private void fillOptions(ObjectNode options) {
        options.remove(List.of("role", "sandbox", "enabledNamespaces")).set("command", Json.tree(launcher));
        if (!role.isEmpty()) {
            options.put("role", role);
        }
        if (sandbox) {
            options.put("sandbox", true);
        }
        if (!tools.isBlank()) {
            options.set("enabledNamespaces", Json.tree(tools.split(",")));
        }
    }

    /** The adapters lie in a folder beside the launcher, or above the jar. */
    private Path adapter() {
        Path start = Path.of(launcher.getLast());
        try {
            for (Path folder = start.toRealPath().getParent(); folder != null; folder = folder.getParent()) {
                Path file = folder.resolve("adapters/" + host + ".js");
                if (Files.isRegularFile(file) && Files.isRegularFile(file.resolveSibling("link.js"))) {
                    return file;
                }
            }
        } catch (IOException _) {
            // Refused below.
        }
        throw new Failure(
                Code.FILE_NOT_FOUND,
                "there is no adapters folder beside " + start,
                "restore it, or add --no-hooks to install the tools alone");
    }
}
