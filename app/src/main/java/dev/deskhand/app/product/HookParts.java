package dev.deskhand.app.product;

import dev.deskhand.agent.dispatch.HookFamily;
import dev.deskhand.agent.dispatch.HookProfileCache;
import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.browser.playwright.PlaywrightFiles;
import dev.deskhand.codex.judge.CodexJudge;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.ToolFamily;
import java.util.Optional;

/** Hooks, recovery, continuation and extensions, of which a process has one each. Making them loads next to nothing. */
public final class HookParts implements AutoCloseable {
    private final Lazy<NodeProcessPool> node;
    private final Lazy<HookProfileCache> profiles;
    private final Lazy<HostEventDispatcher> dispatcher;

    HookParts(ChildProcesses children, EventPublisher events, RoleParts roles) {
        node = new Lazy<>(() -> new NodeProcessPool(children, caller -> PlaywrightFiles.node(caller.folders())));
        profiles = new Lazy<>(() -> new HookProfileCache(roles.roles(), node.get()));
        dispatcher = new Lazy<>(() -> {
            var made = new HostEventDispatcher(profiles.get(), events, roles::notifier);
            made.registerJudge("codex", new CodexJudge(children));
            return made;
        });
        roles.notifier()
                .addChannels((kind, caller, role) -> Optional.ofNullable(
                        extensions(caller.actingAs(role.map(Role::id).orElse(null)))
                                .channels()
                                .get(kind)));
    }

    public HostEventDispatcher dispatcher() {
        return dispatcher.get();
    }

    /** Those of Java, and those of the caller's role if it is trusted. */
    public ExtensionRegistry extensions(Caller caller) {
        return profiles.get().of(caller).extensions();
    }

    ToolFamily family() {
        return new HookFamily(profiles, caller -> dispatcher.ifMade().ifPresent(made -> made.release(caller)));
    }

    /** It must come after the role's policy. */
    Interceptor interceptor() {
        return (call, chain) -> dispatcher.get().intercept(call, chain);
    }

    @Override
    public void close() {
        node.ifMade().ifPresent(NodeProcessPool::close);
    }
}
