package dev.deskhand.codex;

import dev.deskhand.agent.role.RoleGuard;
import dev.deskhand.agent.role.Roles;
import dev.deskhand.codex.appserver.OwnedThreads;
import dev.deskhand.codex.appserver.Readers;
import dev.deskhand.codex.graph.Milestone;
import dev.deskhand.codex.history.SessionFamily;
import dev.deskhand.codex.identity.Attribution;
import dev.deskhand.codex.orchestration.GraphFamily;
import dev.deskhand.codex.worker.Workers;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.Client;
import dev.deskhand.testkit.Reply;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.codex.CodexUser;
import dev.deskhand.testkit.codex.Tap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** The two families in this process, with real Codex behind a tap. */
public final class Rig implements AutoCloseable {
    public final Scratch scratch = new Scratch();
    public final CodexUser user = new CodexUser(scratch);
    public final ScriptedModel model = user.model();
    public final Tap tap = new Tap(scratch, user);
    public final Environment environment =
            user.environment().with("DESKHAND_CODEX_COMMAND", tap.executable().toString());
    public final List<Milestone> milestones = new CopyOnWriteArrayList<>();

    private final Toolbox toolbox;
    private final Connection connection;

    public Rig() {
        var roles = new Roles();
        var readers = new Readers(scratch.children());
        var owned = new OwnedThreads();
        var attribution = new Attribution(readers, roles);
        var graphs = new GraphFamily(
                new Workers(scratch.children(), owned), roles, attribution, _ -> Map.of(), milestones::add);
        toolbox = new Toolbox(
                List.of(new SessionFamily(scratch.children(), readers, owned), graphs),
                List.of(new RoleGuard(roles, attribution)));
        connection = toolbox.connect(Caller.of("test", scratch.workspace(), environment));
    }

    /** A client that names no thread. */
    public Client plain() {
        return Client.of(connection);
    }

    public Client as(String thread) {
        return with(user.meta(thread, tap.executable()));
    }

    public Client with(JsonNode meta) {
        return (tool, arguments, cancellation) -> connection
                .submit(tool, arguments, cancellation, new CallClient(Progress.IGNORED, meta, Optional.empty()))
                .thenApply(Reply::of);
    }

    @Override
    public void close() {
        toolbox.close();
        user.close();
        scratch.close();
    }
}
