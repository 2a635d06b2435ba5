package dev.deskhand.codex;

import dev.deskhand.agent.role.RoleGuard;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.graph.GraphMilestone;
import dev.deskhand.codex.history.CodexSessionFamily;
import dev.deskhand.codex.identity.SubAgentRoles;
import dev.deskhand.codex.orchestration.GraphFamily;
import dev.deskhand.codex.worker.CodexWorkerPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.testkit.codex.AppServerProxy;
import dev.deskhand.testkit.codex.CodexUser;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** The two families in this process, with real Codex behind a proxy. */
public final class CodexToolsFixture implements AutoCloseable {
    public final ScratchUser scratch = new ScratchUser();
    public final CodexUser user = new CodexUser(scratch);
    public final ScriptedModel model = user.model();
    public final AppServerProxy proxy = new AppServerProxy(scratch, user);
    public final Environment environment =
            user.environment().with("DESKHAND_CODEX_COMMAND", proxy.executable().toString());
    public final List<GraphMilestone> milestones = new CopyOnWriteArrayList<>();

    private final Toolbox toolbox;
    private final ToolConnection connection;

    public CodexToolsFixture() {
        var roles = new RoleRegistry();
        var historyServers = new HistoryServerPool(scratch.children());
        var liveThreads = new LiveThreads();
        var subAgentRoles = new SubAgentRoles(historyServers, roles);
        var graphs = new GraphFamily(
                new CodexWorkerPool(scratch.children(), liveThreads),
                roles,
                subAgentRoles,
                _ -> Map.of(),
                milestones::add);
        toolbox = new Toolbox(
                List.of(new CodexSessionFamily(scratch.children(), historyServers, liveThreads), graphs),
                List.of(new RoleGuard(roles, subAgentRoles)));
        connection = toolbox.connect(Caller.of("test", scratch.workspace(), environment));
    }

    /** A client that names no thread. */
    public ToolClient plain() {
        return ToolClient.of(connection);
    }

    public ToolClient as(String thread) {
        return with(user.meta(thread, proxy.executable()));
    }

    public ToolClient with(JsonNode meta) {
        return (tool, arguments, cancellation) -> connection
                .submit(tool, arguments, cancellation, new CallClient(Progress.IGNORED, meta, Optional.empty()))
                .thenApply(ToolReply::of);
    }

    @Override
    public void close() {
        toolbox.close();
        user.close();
        scratch.close();
    }
}
