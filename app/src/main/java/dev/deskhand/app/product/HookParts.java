package dev.deskhand.app.product;

import dev.deskhand.agent.extension.Extensions;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.script.Scripts;
import dev.deskhand.agent.steward.HookFamily;
import dev.deskhand.agent.steward.Profiles;
import dev.deskhand.agent.steward.Steward;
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
    private final Lazy<Scripts> scripts;
    private final Lazy<Profiles> profiles;
    private final Lazy<Steward> steward;

    HookParts(ChildProcesses children, EventPublisher events, RoleParts roles) {
        scripts = new Lazy<>(() -> new Scripts(children, caller -> PlaywrightFiles.node(caller.folders())));
        profiles = new Lazy<>(() -> new Profiles(roles.roles(), scripts.get()));
        steward = new Lazy<>(() -> {
            var made = new Steward(profiles.get(), events, roles::notifier);
            made.lendJudge("codex", new CodexJudge(children));
            return made;
        });
        roles.notifier()
                .addChannels((kind, caller, role) -> Optional.ofNullable(
                        extensions(caller.actingAs(role.map(Role::id).orElse(null)))
                                .channels()
                                .get(kind)));
    }

    public Steward steward() {
        return steward.get();
    }

    /** Those of Java, and those of the caller's role if it is trusted. */
    public Extensions extensions(Caller caller) {
        return profiles.get().of(caller).extensions();
    }

    ToolFamily family() {
        return new HookFamily(profiles, caller -> steward.ifMade().ifPresent(made -> made.release(caller)));
    }

    /** It must come after the role's policy. */
    Interceptor interceptor() {
        return (call, chain) -> steward.get().intercept(call, chain);
    }

    @Override
    public void close() {
        scripts.ifMade().ifPresent(Scripts::close);
    }
}
