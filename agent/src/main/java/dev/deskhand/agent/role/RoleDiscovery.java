package dev.deskhand.agent.role;

import static java.util.Collections.unmodifiableMap;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.storage.WorkspacePath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds a workspace's roles, settles which of two with one id counts, and holds back what is not trusted. */
final class RoleDiscovery {
    private final RoleFolders folders;
    private final WatchedFiles files;
    private final ModelAliases aliases;
    private final Map<String, Role> roles = new LinkedHashMap<>();
    private final Map<String, DoctorFinding> unusable = new HashMap<>();
    private final Set<DoctorFinding> findings = new LinkedHashSet<>();
    private final List<TrustRequest> requests = new ArrayList<>();

    RoleDiscovery(RoleFolders folders, WatchedFiles files) {
        this.folders = folders;
        this.files = files;
        aliases = ModelAliases.read(folders, files, findings::add);
    }

    RoleSet load() {
        Path projectRolebox = folders.workspace().resolve("rolebox");
        Map<String, Path> own = byId(Stream.of(folders.homes().config().resolve("roles")));
        Map<String, Path> hosts = byId(folders.hostHomes().stream().map(home -> home.resolve("rolebox")));
        Map<String, Path> project = byId(Stream.of(folders.workspace().resolve(".deskhand/roles"), projectRolebox));
        project.forEach((id, folder) -> {
            Path yours = own.getOrDefault(id, hosts.get(id));
            if (yours == null) {
                addProjects(folder, Optional.empty());
            } else if (WorkspacePath.real(yours).equals(WorkspacePath.real(folder))
                    || (own.containsKey(id) && folder.startsWith(projectRolebox))) {
                addUsers(yours);
            } else {
                addProjects(folder, Optional.of(yours));
            }
        });
        if (byId(Stream.of(projectRolebox)).isEmpty()) {
            hosts.forEach(own::putIfAbsent);
        }
        own.keySet().removeAll(project.keySet());
        own.values().forEach(this::addUsers);
        return new RoleSet(
                unmodifiableMap(roles), Map.copyOf(unusable), List.copyOf(findings), List.copyOf(requests), aliases);
    }

    private Map<String, Path> byId(Stream<Path> parents) {
        var byId = new LinkedHashMap<String, Path>();
        parents.flatMap(parent -> files.list(parent).stream()).forEach(folder -> {
            if (files.isFile(folder.resolve(RoleReader.FILE))) {
                byId.putIfAbsent(RoleFolders.nameOf(folder), folder);
            } else if (files.isFile(folder.resolve("role.yml"))) {
                findings.add(DoctorFinding.limited(
                        folder.resolve("role.yml").toString(), "it is not read", "name it role.yaml"));
            }
        });
        return byId;
    }

    private void add(Role root) {
        root.tree().forEach(role -> roles.put(role.id(), role));
    }

    private void addUsers(Path folder) {
        var context = new RoleReadContext(folders, files, true);
        read(folder, context).ifPresent(this::add);
        findings.addAll(context.findings);
    }

    private void addProjects(Path folder, Optional<Path> yours) {
        var untrusted = new RoleReadContext(folders, files, false);
        var _ = untrusted.admits(folder.resolve(RoleReader.FILE));
        Optional<Role> role = read(folder, untrusted);
        role.ifPresent(read -> yours.ifPresent(path -> untrusted.requests.replaces(read, path)));
        untrusted.requests.scripts(folder);
        JsonNode asks = untrusted.requests.json();
        if (role.isPresent() && (asks.isEmpty() || isGranted(folder, asks))) {
            addUsers(folder);
            return;
        }
        findings.addAll(untrusted.findings);
        if (role.isPresent()) {
            findings.add(DoctorFinding.limited(
                    folder.resolve(RoleReader.FILE).toString(),
                    "it is not trusted as it now stands, so these wait: " + String.join(", ", asks.propertyNames()),
                    "run `deskhand trust` in " + folders.workspace()));
        }
        // Otherwise a cloned project could lift the limits of a role by using its id.
        yours.ifPresentOrElse(this::addUsers, () -> role.ifPresent(this::add));
    }

    private boolean isGranted(Path folder, JsonNode asks) {

        // The database holds other things too, whose changes must not reload every hook.
        requests.add(files.follow(
                new StateDatabase(folders.homes()).file(),
                () -> TrustRequest.of(folders.workspace(), folder, asks, folders.homes())));
        return requests.getLast().granted();
    }

    private Optional<Role> read(Path folder, RoleReadContext context) {
        try {
            return Optional.of(new RoleReader(context, aliases).root(folder));
        } catch (DocumentException broken) {
            unusable.put(RoleFolders.nameOf(folder), broken.finding());
            context.report(broken.finding());
            return Optional.empty();
        }
    }
}
