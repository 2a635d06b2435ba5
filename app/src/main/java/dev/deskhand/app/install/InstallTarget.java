package dev.deskhand.app.install;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An agent host: where its user-wide configuration is, and what it needs to be told. */
public enum InstallTarget {
    CODEX("Codex"),
    CLAUDE_CODE("Claude Code"),
    OPENCODE("OpenCode"),
    PI("Pi"),
    DSH("DSH"),
    CURSOR("Cursor"),
    VSCODE("VS Code");

    /** What a desktop and Deskhand's own folders depend on. Codex passes on only the variables that are named. */
    private static final List<String> VARIABLES = List.of(
            "DISPLAY",
            "XAUTHORITY",
            "WAYLAND_DISPLAY",
            "DBUS_SESSION_BUS_ADDRESS",
            "AT_SPI_BUS_ADDRESS",
            "XDG_RUNTIME_DIR",
            "XDG_SESSION_TYPE",
            "XDG_CURRENT_DESKTOP",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "XDG_DATA_DIRS",
            "XDG_CACHE_HOME",
            "JAVA_HOME",
            "DESKHAND_CONFIG_DIR",
            "DESKHAND_DATA_DIR",
            "DESKHAND_TOKEN",
            "ROLEBOX_CONFIG_DIR",
            "ROLEBOX_NOTIFICATIONS_CONFIG",
            "ROLEBOX_NOTIFICATIONS_ENABLED",
            "CODEX_HOME");

    private static final String APPROVAL = "default_tools_approval_mode";

    private final String title;

    InstallTarget(String title) {
        this.title = title;
    }

    /** Reads a host's name, in any case and with or without its dash. */
    public static InstallTarget named(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
        List<String> words = Stream.of(values()).map(InstallTarget::toString).toList();
        return Stream.of(values())
                .filter(host -> host.toString().replace("-", "").equals(plain.equals("claude") ? "claudecode" : plain))
                .findFirst()
                .orElseThrow(() -> Failure.invalid(
                        Texts.quote(name) + " is not a known host", "name one of " + String.join(", ", words)));
    }

    public String title() {
        return title;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Path file(Environment environment) {
        var homes = new UserFolders(environment);
        BiFunction<String, String, Path> folder =
                (variable, usual) -> homes.folder(variable).orElse(homes.user().resolve(usual));
        return switch (this) {
            case CODEX -> folder.apply("CODEX_HOME", ".codex").resolve("config.toml");
            case CLAUDE_CODE -> folder.apply("CLAUDE_CONFIG_DIR", "").resolve(".claude.json");
            case OPENCODE -> {
                Path commented = folder.apply("XDG_CONFIG_HOME", ".config").resolve("opencode/opencode.jsonc");
                yield Files.exists(commented) ? commented : commented.resolveSibling("opencode.json");
            }
            case PI -> folder.apply("PI_CODING_AGENT_DIR", ".pi/agent").resolve("mcp.json");
            case DSH -> folder.apply("DSH_HOME", ".dsh").resolve("cordis.patch.yml");
            case CURSOR -> homes.user().resolve(".cursor/mcp.json");
            case VSCODE ->
                (System.getProperty("os.name").startsWith("Mac")
                                ? homes.user().resolve("Library/Application Support")
                                : homes.configHome())
                        .resolve("Code/User/mcp.json");
        };
    }

    HostFileFormat format() {
        return switch (this) {
            case CODEX -> new TomlFormat("mcp_servers");
            case CLAUDE_CODE, PI, CURSOR -> new JsonFormat("mcpServers");
            case OPENCODE -> new JsonFormat("mcp");
            case DSH -> new DshPatchFormat();
            case VSCODE -> new JsonFormat("servers");
        };
    }

    /** Sets the command in an entry. Settings that the user has already chosen there stay. */
    void fill(ObjectNode entry, List<String> command, boolean ask) {
        switch (this) {
            case CODEX -> fillForCodex(launch(entry, command), ask);
            case CLAUDE_CODE, VSCODE, CURSOR -> launch(entry.put("type", "stdio"), command);
            case OPENCODE -> entry.put("type", "local").set("command", Json.tree(command));
            case PI -> launch(entry, command).putIfAbsent("exposure", entry.stringNode("direct"));
            case DSH -> {
                entry.put("id", HostFileFormat.NAME).put("name", "@deepseek-ai/dsh-mcp-client");
                ObjectNode config = entry.get("config") instanceof ObjectNode old ? old : entry.putObject("config");
                config.remove(List.of("role", "sandbox", "enabledNamespaces"));
                launch(config.put("serverName", HostFileFormat.NAME).put("transport", "stdio"), command);
            }
        }
    }

    /** Whether the entry lets the model act without the host's asking the user. */
    static boolean approves(JsonNode entry) {
        return entry.path(APPROVAL).stringValue("").equals("approve");
    }

    private static ObjectNode launch(ObjectNode entry, List<String> command) {
        return entry.put("command", command.getFirst()).set("args", Json.tree(command.subList(1, command.size())));
    }

    private static void fillForCodex(ObjectNode entry, boolean ask) {
        var variables = new LinkedHashSet<>(entry.path("env_vars").values());
        VARIABLES.forEach(name -> variables.add(entry.stringNode(name)));
        entry.putArray("env_vars").addAll(variables);
        // Without this the first turn starts before the tools are listed. The time allows for a build.
        entry.putIfAbsent("required", entry.booleanNode(true));
        entry.putIfAbsent("startup_timeout_sec", entry.numberNode(180));
        // graph_wait may last nine minutes, and Codex gives a tool five.
        entry.putIfAbsent("tool_timeout_sec", entry.numberNode(600));
        if (!entry.has(APPROVAL) || (ask && approves(entry))) {
            entry.put(APPROVAL, ask ? "auto" : "approve");
        }
    }
}
