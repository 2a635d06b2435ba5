package dev.deskhand.app.product;

import dev.deskhand.agent.dispatch.HookFamily;
import dev.deskhand.agent.dispatch.HookProfileCache;
import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleGuard;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.browser.playwright.PlaywrightFiles;
import dev.deskhand.codex.judge.CodexJudge;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.ToolFamily;
import java.util.List;
import java.util.Map;

/** Roles, notifications, hooks and extensions, of which a process has one each. Making them loads next to nothing. */
public final class AgentParts implements AutoCloseable {
    private final RoleRegistry roles = new RoleRegistry();
    private final Notifier notifier;
    private final Lazy<NodeProcessPool> node;
    private final Lazy<HookProfileCache> profiles;
    private final Lazy<HostEventDispatcher> dispatcher;

    AgentParts(ChildProcesses children, EventPublisher events) {
        notifier = new Notifier(roles, children);
        node = new Lazy<>(() -> new NodeProcessPool(children, caller -> PlaywrightFiles.node(caller.folders())));
        profiles = new Lazy<>(() -> new HookProfileCache(roles, node.get()));
        dispatcher = new Lazy<>(() ->
                new HostEventDispatcher(profiles.get(), events, notifier, Map.of("codex", new CodexJudge(children))));
        notifier.addChannels((kind, caller, role) ->
                extensions(caller.actingAs(role.map(Role::id).orElse(null))).channel(kind));
    }

    public RoleRegistry roles() {
        return roles;
    }

    public Notifier notifier() {
        return notifier;
    }

    public HostEventDispatcher dispatcher() {
        return dispatcher.get();
    }

    /** Those of Java, and those of the caller's role if it is trusted. */
    ExtensionRegistry extensions(Caller caller) {
        return profiles.get().of(caller).extensions();
    }

    /** The mistakes in the hooks, functions, recovery and extensions of the configuration and of every role. */
    public List<DoctorFinding> diagnose(Caller caller) {
        return profiles.get().diagnose(caller);
    }

    ToolFamily family() {
        return new HookFamily(profiles, caller -> dispatcher.ifMade().ifPresent(made -> made.release(caller)));
    }

    /** A role's policy comes first, so that no hook sees a call that it forbids. */
    List<Interceptor> interceptors(RoleGuard.Attribution attribution) {
        return List.of(
                new RoleGuard(roles, attribution), (call, chain) -> dispatcher().intercept(call, chain));
    }

    @Override
    public void close() {
        notifier.close();
        node.ifMade().ifPresent(NodeProcessPool::close);
    }
}
