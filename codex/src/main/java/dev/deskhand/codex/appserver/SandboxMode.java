package dev.deskhand.codex.appserver;

import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A caller's sandbox as one of Codex's three modes. A fork cannot take the profile itself: Codex refuses to resume a
 * thread whose profile is not in its configuration.
 *
 * @param writable folders, and {@code slash_tmp} and {@code tmpdir} for the temporary ones
 * @param exact false where no mode fits the profile, and read-only stands in
 */
public record SandboxMode(String mode, Set<String> writable, boolean network, boolean exact) {
    private static final Set<String> TEMPORARY = Set.of("slash_tmp", "tmpdir");

    /** Reads a caller's {@code permissionProfile}. */
    public static SandboxMode of(JsonNode profile, boolean network, Path workspace) {
        if (profile.path("type").stringValue("").equals("disabled")) {
            return new SandboxMode("danger-full-access", Set.of(), true, true);
        }
        var writable = new TreeSet<String>();
        boolean readsAll = false;
        boolean plain = true;
        for (JsonNode entry : profile.at("/file_system/entries")) {
            String path = entry.at("/path/path").stringValue("");
            String special = entry.at("/path/value/kind").stringValue("");
            String access = entry.path("access").stringValue("");
            if (access.equals("write") && (!path.isEmpty() || TEMPORARY.contains(special))) {
                writable.add(path + special);
            } else if (access.equals("read") && special.equals("root")) {
                readsAll = true;
            } else {
                // Codex guards folders such as .git by itself, and marks those entries.
                plain &= access.equals("read") && entry.has("missing_path_behavior");
            }
        }
        if (plain && readsAll && writable.remove(workspace.toString())) {
            return new SandboxMode("workspace-write", writable, network, true);
        }
        return new SandboxMode("read-only", Set.of(), false, plain && readsAll && writable.isEmpty() && !network);
    }

    ObjectNode applyTo(ObjectNode params) {
        params.withObjectProperty("config")
                .putObject("sandbox_workspace_write")
                .put("network_access", network)
                .put("exclude_slash_tmp", !writable.contains("slash_tmp"))
                .put("exclude_tmpdir_env_var", !writable.contains("tmpdir"))
                .set("writable_roots", Json.tree(folders()));
        return params.put("sandbox", mode);
    }

    /** Whether the policy that Codex reports allows no more than this. */
    boolean covers(JsonNode policy) {
        return mode.replace("-", "").equalsIgnoreCase(policy.path("type").stringValue(""))
                && (network || !policy.path("networkAccess").booleanValue(false))
                && policy.path("writableRoots").valueStream().allMatch(root -> writable.contains(root.asString()));
    }

    public String describe() {
        return exact ? mode + ", as yours" : mode + ", since a fork cannot keep your custom permission profile";
    }

    private List<String> folders() {
        return writable.stream().filter(place -> !TEMPORARY.contains(place)).toList();
    }
}
