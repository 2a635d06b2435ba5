package dev.deskhand.codex.identity;

import dev.deskhand.agent.role.RoleAgentNames;
import dev.deskhand.agent.role.RoleGuard;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** Tells which role a Codex sub-agent was started as, so that its calls are held to that role's policy. */
public final class SubAgentRoles implements RoleGuard.Attribution {

    private static final int MAX_KEPT = 4096;

    private final HistoryServerPool historyServers;
    private final RoleRegistry roles;

    /** A thread's agent never changes. */
    private final Map<String, Optional<String>> known = Collections.synchronizedMap(BoundedMap.newest(MAX_KEPT));

    public SubAgentRoles(HistoryServerPool historyServers, RoleRegistry roles) {
        this.historyServers = historyServers;
        this.roles = roles;
    }

    /** The id of the role that the calling thread plays. A thread that is no sub-agent costs no look-up. */
    @Override
    public Optional<String> roleOf(Call call) {
        return CallingThread.of(call)
                .filter(CallingThread::mayBeSubAgent)
                .flatMap(thread ->
                        Optional.ofNullable(known.get(thread.id())).orElseGet(() -> lookUp(thread, call.deadline())));
    }

    private Optional<String> lookUp(CallingThread thread, Deadline deadline) {
        Optional<CodexThread> found = CodexInstallation.find(thread.caller().environment(), thread.executable())
                .flatMap(codex ->
                        historyServers.with(codex, server -> new ThreadRequests(server, deadline).read(thread.id())));
        if (found.isPresent()) {
            String agent = found.get().agentRole();
            Optional<String> role = RoleAgentNames.roleOf(agent);
            known.put(thread.id(), role);
            return role;
        } else if (thread.model().isPresent()
                && !roles.of(thread.caller()).all().isEmpty()) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "Codex has no record of this sub-agent's thread, so its role is unknown",
                    "make the call from the main thread; if CODEX_HOME is set, the user must pass it on in env_vars");
        }
        return Optional.empty();
    }
}
