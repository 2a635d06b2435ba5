package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The settings that leave a thread of ours no tool which acts outside its own environment. */
public final class ThreadIsolation {
    private static final List<String> FEATURES = List.of(
            "plugins",
            "multi_agent",
            "multi_agent_v2",
            "request_permissions_tool",
            "apps",
            "hooks",
            "image_generation",
            "memories",
            "shell_snapshot",
            "shell_snapshot_v2",
            "goals",
            "browser_use",
            "computer_use",
            "skill_mcp_dependency_install");

    private ThreadIsolation() {}

    /** The {@code config} of {@code thread/start} or {@code thread/fork}. */
    public static ObjectNode config(AppServer server, Path directory, Deadline deadline) {
        JsonNode current = server.call(
                "config/read", Json.object().put("includeLayers", false).put("cwd", directory.toString()), deadline);
        ObjectNode config = Json.object().put("agents.enabled", false).put("web_search", "disabled");
        config.putArray("notify");
        FEATURES.forEach(feature -> config.put("features." + feature, false));
        // Nested, because a server's name may hold a dot.
        ObjectNode servers = config.putObject("mcp_servers");
        current.at("/config/mcp_servers")
                .propertyNames()
                .forEach(name -> servers.putObject(name).put("enabled", false));
        return config;
    }

    /** Fails if the thread has an MCP server all the same, as a managed configuration can force. */
    public static void verify(AppServer server, String threadId, Deadline deadline) {
        ObjectNode query = Json.object().put("threadId", threadId).put("detail", "toolsAndAuthOnly");
        server.rows("mcpServerStatus/list", query, deadline).forEach(row -> {
            if (!row.path("runtimeStatus").stringValue("").equals("disabled")
                    || Stream.of("tools", "resources", "resourceTemplates")
                            .anyMatch(kind -> !row.path(kind).isEmpty())) {
                throw new Failure(
                        Code.SANDBOX_FAILED,
                        "Codex kept the MCP server " + row.path("name") + " on, which acts outside the sandbox",
                        "ask the user to let that server be switched off");
            }
        });
    }
}
