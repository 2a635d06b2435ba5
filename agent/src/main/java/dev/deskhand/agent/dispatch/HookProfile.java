package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.continuation.FunctionDefinition;
import dev.deskhand.agent.extension.DeclaredExtensions;
import dev.deskhand.agent.extension.Extension;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.hook.BuiltInHookSwitch;
import dev.deskhand.agent.hook.CustomHook;
import dev.deskhand.agent.hook.HookChain;
import dev.deskhand.agent.recovery.RecoveryPlan;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that applies to callers with one workspace, environment and role. The role's blocks lie over the project's, and
 * those over the user's: hooks add up, and of {@code recovery} and {@code copilot} the nearest block counts whole.
 */
public final class HookProfile {
    /** Empty if the caller has no role, or names one that does not exist. */
    final Optional<Role> role;
    /** See {@link HookConfigFiles#unreadable}. */
    final Optional<Failure> unreadable;
    /** Whether nothing at all was asked for, so that a plain MCP client's calls pass untouched. */
    final boolean plain;

    final ModuleResolver modules;
    final HookChain hooks;
    final Set<BuiltInHookSwitch> switches;
    final Copilot copilot;
    final Lazy<RecoveryPlan> plan;
    final Lazy<Map<String, FunctionDefinition>> functions;
    private final Lazy<ExtensionRegistry> extensions;

    /** What a profile is made from. */
    record Parts(
            RoleSet roles,
            Optional<Role> role,
            List<DocumentNode> files,
            Optional<Failure> unreadable,
            ModuleResolver modules,
            Supplier<List<Extension>> java) {}

    /** Untrusted blocks are read only for {@code checking}, whose profile must not be run. */
    HookProfile(Parts parts, boolean checking, Consumer<DoctorFinding> report) {
        role = parts.role();
        unreadable = parts.unreadable();
        modules = parts.modules();
        Optional<Role> counted = role.filter(one -> checking || one.trusted());
        Optional<Role> root = counted.map(parts.roles()::rootOf);
        List<DocumentNode> files = Stream.concat(parts.files().stream(), root.map(Role::source).stream())
                .toList();
        List<DocumentNode> blocks = given(files, "hooks");
        blocks.forEach(block -> block.expectKeys(List.of("builtin", "custom", "recovery"), report));
        plain = role.isEmpty() && blocks.isEmpty();
        hooks = HookChain.of(blocks.stream()
                .flatMap(block -> block.at("custom").items(report).stream())
                .flatMap(entry -> CustomHook.read(entry, modules.in(entry.file().resolveSibling("")), report).stream())
                .toList());
        switches = BuiltInHookSwitch.read(given(blocks, "builtin"), report);
        DocumentNode written = nearest(files, "copilot");
        // A block of the configuration may name any role's child, and must not get one that is not trusted.
        copilot = new Copilot(written, id -> parts.roles().find(id).filter(one -> checking || one.trusted()), report);
        List<DeclaredExtensions> declared = root.stream()
                .flatMap(Role::tree)
                .filter(one -> Role.isWithin(counted.orElseThrow().id(), one.id()))
                .map(one -> new DeclaredExtensions(one.extensions(), modules.in(one.folder()), report))
                .toList();
        extensions = new Lazy<>(() -> {
            var all = new ExtensionRegistry(Stream.concat(parts.java().get().stream(), declared.stream())
                    .toList());
            all.warnings().forEach(warning -> report.accept(DoctorFinding.limited("Extensions", warning, "check it")));
            return all;
        });
        DocumentNode recovery = nearest(blocks, "recovery");
        plan = new Lazy<>(() -> switches.contains(BuiltInHookSwitch.RECOVERY)
                ? RecoveryPlan.read(recovery, extensions(), parts.roles().aliases(), report)
                : RecoveryPlan.OFF);
        functions = new Lazy<>(() -> role.stream()
                .flatMap(one -> one.functions().stream())
                .collect(Collectors.toMap(
                        RoleFunction::name,
                        one -> new FunctionDefinition(one, extensions, report),
                        (first, _) -> first)));
    }

    /** Whether a session under it can be sent prompts. */
    boolean continues() {
        return role.isPresent() || copilot.isEnabled();
    }

    public ExtensionRegistry extensions() {
        return extensions.get();
    }

    private static List<DocumentNode> given(List<DocumentNode> parents, String key) {
        return parents.stream()
                .map(parent -> parent.at(key))
                .filter(block -> !block.absent())
                .toList();
    }

    private static DocumentNode nearest(List<DocumentNode> parents, String key) {
        List<DocumentNode> all = given(parents, key);
        return all.isEmpty() ? DocumentNode.missing(Path.of(key)) : all.getLast();
    }
}
