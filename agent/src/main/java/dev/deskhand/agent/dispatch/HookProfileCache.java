package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.extension.Extension;
import dev.deskhand.agent.extension.JavaExtensions;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Reloader;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Every caller's profile, following its files. Making this reads nothing. */
public final class HookProfileCache {

    private static final int MOST_KEPT = 256;

    private record Key(
            Path workspace,
            Environment environment,
            @Nullable String role) {}

    final RoleRegistry roles;
    final NodeProcessPool node;
    private final JavaExtensions java = new JavaExtensions();
    private final Map<Key, Reloader<HookProfile>> kept = BoundedMap.lastUsed(MOST_KEPT);

    public HookProfileCache(RoleRegistry roles, NodeProcessPool node) {
        this.roles = roles;
        this.node = node;
    }

    /** Cheap enough for every call. An edit to a module shows at once, any other within a quarter of a second. */
    public HookProfile of(Caller caller) {
        HookProfile profile = reloaderOf(caller).current();
        return profile.modules.outdated() ? fresh(caller) : profile;
    }

    /** Looks at the files now. */
    HookProfile fresh(Caller caller) {
        return reloaderOf(caller).fresh();
    }

    /** The mistakes in the hooks, recovery, Copilot and extensions of the configuration and of every role. */
    public List<DoctorFinding> diagnose(Caller caller) {
        var findings = new LinkedHashSet<DoctorFinding>();
        RoleSet all = roles.of(caller);
        var modules = new ModuleResolver(node);
        List<DocumentNode> files = new HookConfigFiles(caller).trusted(modules, findings::add);
        Supplier<List<Extension>> extensions = () -> java.of(caller.folders());
        Stream.concat(Stream.of(Optional.<Role>empty()), all.all().stream().map(Optional::of))
                .forEach(role -> {
                    var parts = new HookProfile.Parts(
                            all, role, role.isEmpty() ? files : List.of(), Optional.empty(), modules, extensions);
                    var profile = new HookProfile(parts, true, findings::add);
                    var _ = profile.plan.get();
                    profile.copilot.check(node, caller, findings::add);
                    var _ = profile.functions.get();
                });
        return List.copyOf(findings);
    }

    private synchronized Reloader<HookProfile> reloaderOf(Caller caller) {
        return kept.computeIfAbsent(new Key(caller.workspace(), caller.environment(), caller.role()), _ -> {
            var config = new LiveConfig(caller.workspace(), caller.folders());
            Set<DoctorFinding> logged = ConcurrentHashMap.newKeySet();
            Consumer<DoctorFinding> logOnce = finding -> {
                if (logged.add(finding)) {
                    LoggerFactory.getLogger(HookProfileCache.class)
                            .warn("{}: {}; {}", finding.subject(), finding.detail(), finding.cure());
                }
            };
            return new Reloader<>((files, previous) -> {
                HookProfile next =
                        load(caller, new HookConfigFiles(caller, files.follow(config::fresh)), files, logOnce);
                next.hooks.replace(previous.map(old -> old.hooks), caller);
                return next;
            });
        });
    }

    /** The roles are asked again once the modules are read: an edit in between may have ended their trust. */
    private HookProfile load(
            Caller caller, HookConfigFiles config, WatchedFiles files, Consumer<DoctorFinding> report) {
        while (true) {
            RoleSet all = files.follow(() -> roles.fresh(caller.workspace(), caller.environment()));
            var modules = new ModuleResolver(node);
            var _ = files.follow(modules::outdated);
            Optional<Role> role = Optional.ofNullable(caller.role()).flatMap(all::find);
            List<DocumentNode> trusted = config.trusted(modules, report);
            var parts = new HookProfile.Parts(
                    all, role, trusted, config.unreadable(), modules, () -> java.of(caller.folders()));
            var profile = new HookProfile(parts, false, report);
            if (role.isEmpty() || all.equals(roles.fresh(caller.workspace(), caller.environment()))) {
                return profile;
            }
        }
    }
}
