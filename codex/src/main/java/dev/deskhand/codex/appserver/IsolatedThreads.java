package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts threads in a folder, and their turns, so that they have no tool which acts outside their own environment. */
public record IsolatedThreads(AppServer server, Path folder, Deadline deadline) {
    private static final String ENVIRONMENT = "deskhand-sandbox";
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

    /** A tool whose calls Codex passes to the thread's listener. */
    public record DynamicTool(String type, String name, String description, JsonNode inputSchema) {}

    /** @param sandbox the policy as Codex reports it */
    public record Fork(CodexThread thread, JsonNode sandbox) {}

    private record McpServer(
            String name,
            String runtimeStatus,
            JsonNode tools,
            List<JsonNode> resources,
            List<JsonNode> resourceTemplates) {
        boolean isOff() {
            return runtimeStatus.equals("disabled")
                    && tools.isEmpty()
                    && resources.isEmpty()
                    && resourceTemplates.isEmpty();
        }
    }

    /** Makes an exec-server the environment of this app-server's workers, and checks that it answers. */
    public void useExecServer(String url, String token) {
        ObjectNode named = Json.object().put("environmentId", ENVIRONMENT);
        server.call(
                "environment/add", named.deepCopy().put("execServerUrl", url).put("authBearerToken", token), deadline);
        server.call("environment/info", named, deadline);
    }

    /** A thread whose commands and files go through the exec-server. */
    public CodexThread startWorker(String instructions, ModelChoice model, List<DynamicTool> tools) {
        ObjectNode params = settings().set("dynamicTools", Json.tree(tools)).set("environments", environments());
        return start(params, instructions, model);
    }

    /** Returns the turn's id. */
    public String startWorkerTurn(String thread, String text, boolean network) {
        ObjectNode params = ThreadRequests.about(thread).set("environments", environments());
        params.putObject("sandboxPolicy")
                .put("type", "externalSandbox")
                .put("networkAccess", network ? "enabled" : "restricted");
        return startTurn(params, text);
    }

    /** Starts the one turn of a thread that is never stored, and has no shell and no environment. */
    public void ask(String instructions, ModelChoice model, String text, ThreadListener listener) {
        ObjectNode params = settings().put("ephemeral", true).put("sandbox", "read-only");
        params.withObjectProperty("config").put("features.shell_tool", false).put("features.view_image", false);
        String thread = start(params, instructions, model).id();
        requireNoMcpServer(thread);
        server.listen(thread, listener);
        var _ = startTurn(ThreadRequests.about(thread).set("environments", Json.array()), text);
    }

    /** Copies a thread up to the end of a turn. */
    public Fork fork(String thread, String lastTurn, SandboxMode mode) {
        ObjectNode params = settings()
                .put("threadId", thread)
                .put("lastTurnId", lastTurn)
                .put("excludeTurns", true)
                .put("deferGoalContinuation", true);
        Fork fork = AppServer.decode(server.call("thread/fork", mode.applyTo(params), deadline), Fork.class);
        if (!mode.covers(fork.sandbox())) {
            server.call("thread/delete", ThreadRequests.about(fork.thread().id()), deadline);
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "Codex gave the fork another sandbox than yours, so the fork was deleted",
                    "ask the user to fork it in Codex");
        }
        return fork;
    }

    /** Fails if a worker's thread has any other environment than the exec-server, or an MCP server. */
    public void requireConfined(CodexThread worker) {
        if (worker.environments().size() != 1
                || !worker.environments().getFirst().environmentId().equals(ENVIRONMENT)) {
            throw new Failure(Code.SANDBOX_FAILED, "Codex did not confine the thread to the sandbox", "update Codex");
        }
        requireNoMcpServer(worker.id());
    }

    /** A managed configuration can force one on. */
    private void requireNoMcpServer(String thread) {
        ObjectNode query = ThreadRequests.about(thread).put("detail", "toolsAndAuthOnly");
        server.rows("mcpServerStatus/list", query, McpServer.class, deadline).forEach(mcp -> {
            if (!mcp.isOff()) {
                throw new Failure(
                        Code.SANDBOX_FAILED,
                        "Codex kept the MCP server " + Texts.quote(mcp.name()) + " on, which acts outside the sandbox",
                        "ask the user to let that server be switched off");
            }
        });
    }

    private CodexThread start(ObjectNode params, String instructions, ModelChoice model) {
        model.applyTo(params).put("approvalPolicy", "never").put("developerInstructions", instructions);
        return AppServer.decode(server.call("thread/start", params, deadline).path("thread"), CodexThread.class);
    }

    private String startTurn(ObjectNode params, String text) {
        params.putArray("input")
                .addObject()
                .put("type", "text")
                .put("text", Texts.wellFormed(text))
                .putArray("text_elements");
        return server.call("turn/start", params, deadline).at("/turn/id").stringValue("");
    }

    private JsonNode environments() {
        return Json.tree(List.of(new CodexThread.Environment(ENVIRONMENT, folder.toString())));
    }

    private ObjectNode settings() {
        ObjectNode params = Json.object().put("cwd", folder.toString());
        JsonNode current = server.call("config/read", params.deepCopy().put("includeLayers", false), deadline);
        ObjectNode config =
                params.putObject("config").put("agents.enabled", false).put("web_search", "disabled");
        config.putArray("notify");
        FEATURES.forEach(feature -> config.put("features." + feature, false));
        // Nested, because a server's name may hold a dot.
        ObjectNode servers = config.putObject("mcp_servers");
        current.at("/config/mcp_servers")
                .propertyNames()
                .forEach(name -> servers.putObject(name).put("enabled", false));
        return params;
    }
}
