package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.continuation.ActiveFunctions;
import dev.deskhand.agent.extension.JavaExtensions;
import dev.deskhand.agent.hook.CustomHook;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Every caller's profile, following its files. Making this reads nothing. */
public final class HookProfileCache {
    private static final long RECHECK_NANOS = Duration.ofMillis(250).toNanos();
    private static final int MOST_KEPT = 256;

    private record Key(
            Path workspace,
            Environment environment,
            @Nullable String role) {}

    private record Made(
            HookProfile profile,
            RoleSet roles,
            HookConfigFiles config,
            ModuleResolver modules,
            Set<DoctorFinding> said) {}

    private final RoleRegistry roles;
    private final NodeProcessPool scripts;
    private final JavaExtensions java = new JavaExtensions();
    private final LinkedHashMap<Key, Followed> kept = new LinkedHashMap<>(16, 0.75f, true);

    public HookProfileCache(RoleRegistry roles, NodeProcessPool scripts) {
        this.roles = roles;
        this.scripts = scripts;
    }

    /** Cheap enough for every call. An edit to a module shows at once, any other within a quarter of a second. */
    public HookProfile of(Caller caller) {
        return followed(new Key(caller.workspace(), caller.environment(), caller.role()))
                .current(caller);
    }

    /** The mistakes in the hooks, recovery, Copilot and extensions of the configuration and of every role. */
    public List<DoctorFinding> diagnose(Caller caller) {
        var findings = new LinkedHashSet<DoctorFinding>();
        RoleSet all = roles.of(caller);
        var modules = new ModuleResolver(scripts);
        List<DocumentNode> files = new HookConfigFiles(caller).trusted(modules, findings::add);
        Stream.concat(Stream.of(Optional.<Role>empty()), all.all().stream().map(Optional::of))
                .map(role -> new HookProfile.Parts(
                        all, role, role.isEmpty() ? files : List.of(), modules, () -> java.of(caller.folders())))
                .map(parts -> new HookProfile(parts, true, findings::add))
                .forEach(profile -> {
                    var _ = profile.plan();
                    profile.copilot().check(scripts, caller, findings::add);
                    profile.role().ifPresent(role -> ActiveFunctions.check(role, profile.extensions(), findings::add));
                });
        return List.copyOf(findings);
    }

    RoleRegistry roles() {
        return roles;
    }

    NodeProcessPool scripts() {
        return scripts;
    }

    private synchronized Followed followed(Key key) {
        if (kept.size() > MOST_KEPT) {
            kept.pollFirstEntry();
        }
        return kept.computeIfAbsent(key, _ -> new Followed());
    }

    private final class Followed {
        private @Nullable Made made;
        private long checkedNanos;

        synchronized HookProfile current(Caller caller) {
            Made old = made;
            if (old != null && !old.modules().outdated() && (isRecent() || isCurrent(old, caller))) {
                return old.profile();
            }
            Made next = make(caller, Optional.ofNullable(old));
            made = next;
            checkedNanos = System.nanoTime();
            List<CustomHook> hooks = next.profile().hooks().all();
            if (old != null) {
                old.profile()
                        .hooks()
                        .all()
                        .forEach(hook -> Thread.startVirtualThread(() -> hook.unloadUnlessIn(hooks, caller)));
            }
            hooks.forEach(hook -> Thread.startVirtualThread(() -> hook.load(caller)));
            return next.profile();
        }

        private boolean isRecent() {
            return System.nanoTime() - checkedNanos < RECHECK_NANOS;
        }

        private boolean isCurrent(Made old, Caller caller) {
            checkedNanos = System.nanoTime();
            return !old.config().outdated() && old.roles().equals(roles.of(caller));
        }

        /** The roles are asked again once the modules are read: an edit in between may have ended their trust. */
        private Made make(Caller caller, Optional<Made> old) {
            Set<DoctorFinding> said = old.map(Made::said).orElseGet(ConcurrentHashMap::newKeySet);
            Consumer<DoctorFinding> report = finding -> {
                if (said.add(finding)) {
                    LoggerFactory.getLogger(HookProfileCache.class)
                            .warn("{}: {}; {}", finding.subject(), finding.detail(), finding.cure());
                }
            };
            while (true) {
                RoleSet all = roles.fresh(caller.workspace(), caller.environment());
                var config = new HookConfigFiles(caller, old.map(Made::config));
                var modules = new ModuleResolver(scripts);
                Optional<Role> role = Optional.ofNullable(caller.role()).flatMap(all::find);
                var parts = new HookProfile.Parts(
                        all, role, config.trusted(modules, report), modules, () -> java.of(caller.folders()));
                var profile = new HookProfile(parts, false, report);
                if (role.isEmpty() || all.equals(roles.fresh(caller.workspace(), caller.environment()))) {
                    return new Made(profile, all, config, modules, said);
                }
            }
        }
    }
}
