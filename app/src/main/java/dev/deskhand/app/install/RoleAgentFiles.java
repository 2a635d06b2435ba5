package dev.deskhand.app.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleAgentNames;
import dev.deskhand.agent.role.RolePrompt;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder in which Codex or Claude Code finds the agents that it can start, with a file for each installed role. */
public record RoleAgentFiles(InstallTarget host, Path folder) {
    private static final String MARK = "# Written by `deskhand install ";

    /** Empty text removes the file. */
    public record Change(Path path, String before, String after) {
        public void apply() {
            try {
                if (after.isEmpty()) {
                    Files.deleteIfExists(path);
                    var _ = requireNonNull(path.getParent()).toFile().delete();
                } else {
                    PrivateFiles.folder(requireNonNull(path.getParent()));
                    PrivateFiles.replace(path, after.getBytes(UTF_8));
                }
            } catch (IOException e) {
                throw unusable(e);
            }
        }
    }

    public static Optional<RoleAgentFiles> of(InstallTarget host, Environment environment) {
        var homes = new UserFolders(environment);
        return switch (host) {
            case CODEX ->
                Optional.of(new RoleAgentFiles(host, host.file(environment).resolveSibling("agents")));
            case CLAUDE_CODE ->
                Optional.of(new RoleAgentFiles(
                        host,
                        homes.folder("CLAUDE_CONFIG_DIR")
                                .orElse(homes.user().resolve(".claude"))
                                .resolve("agents")));
            default -> Optional.empty();
        };
    }

    /**
     * Writes the role and its descendants, and removes the children that it no longer has.
     *
     * @param tools the names of Deskhand's
     * @param usable whether the host has a model
     */
    public List<Change> installing(Role root, List<String> tools, Predicate<Role.Model> usable) {
        var changes = new LinkedHashMap<Path, Change>();
        removing(root.id()).forEach(change -> changes.put(change.path(), change));
        root.tree().forEach(role -> {
            Path file = fileOf(role.id());
            Optional<Role.Model> model = role.model().filter(usable);
            String text = host == InstallTarget.CODEX ? forCodex(role, model) : forClaudeCode(role, model, tools);
            changes.put(file, new Change(file, own(file), text));
        });
        return List.copyOf(changes.values());
    }

    /** Of that role and its descendants; with an empty id, of every role. */
    public List<Change> removing(String id) {
        if (!id.isEmpty()) {
            var _ = own(fileOf(id));
        }
        return installed().stream()
                .filter(role -> id.isEmpty() || Role.isWithin(role, id))
                .map(role -> new Change(fileOf(role), own(fileOf(role)), ""))
                .toList();
    }

    /** The ids of the roles that have a file of ours. */
    public List<String> installed() {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return files.filter(file -> file.toString().endsWith(ending()))
                    .map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.startsWith(RoleAgentNames.PREFIX) && isOurs(read(folder.resolve(name))))
                    .map(name -> name.substring(RoleAgentNames.PREFIX.length(), name.length() - ending().length()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** A sub-agent keeps its parent's provider, so only the model's name is written. */
    private String forCodex(Role role, Optional<Role.Model> model) {
        var settings = common(role, model);
        role.variant().ifPresent(effort -> settings.put("model_reasoning_effort", effort));
        settings.put("developer_instructions", RolePrompt.of(role, host.toString()));
        return heading() + lines(settings, " = ");
    }

    /** Claude Code does not tell a server which agent calls, so the role's limits on our tools are written out. */
    private String forClaudeCode(Role role, Optional<Role.Model> model, List<String> tools) {
        var settings = common(role, model);
        List<String> denied = tools.stream()
                .filter(tool -> !role.policy().allows(tool))
                .map(tool -> "mcp__deskhand__" + tool)
                .toList();
        if (!denied.isEmpty()) {
            settings.put("disallowedTools", String.join(", ", denied));
        }
        return "---\n" + heading() + lines(settings, ": ") + "---\n"
                + Texts.wellFormed(RolePrompt.of(role, host.toString())) + "\n";
    }

    private static Map<String, String> common(Role role, Optional<Role.Model> model) {
        var settings = new LinkedHashMap<String, String>();
        settings.put("name", RoleAgentNames.PREFIX + role.id());
        settings.put("description", role.description().isBlank() ? role.name() : role.description());
        model.ifPresent(named -> settings.put("model", named.name()));
        return settings;
    }

    private static String lines(Map<String, String> settings, String sign) {
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + sign + Texts.quote(Texts.wellFormed(setting.getValue())) + "\n")
                .collect(Collectors.joining());
    }

    private String heading() {
        return MARK + host + "`, which replaces any edit.\n";
    }

    private String ending() {
        return host == InstallTarget.CODEX ? ".toml" : ".md";
    }

    private Path fileOf(String id) {
        if (!id.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.&()+-]{0,199}")) {
            throw Failure.invalid(
                    Texts.quote(id, 128) + " cannot be the name of an agent",
                    "give the role a name of letters, digits, dots, dashes and underscores");
        }
        return folder.resolve(RoleAgentNames.PREFIX + id + ending());
    }

    /** Empty if there is no file. One that the user wrote is refused, so that it is never replaced. */
    private static String own(Path file) {
        String text = read(file);
        if (!text.isEmpty() && !isOurs(text)) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    file + " was not written by Deskhand, so it was left as it is",
                    "move it away first");
        }
        return text;
    }

    private static boolean isOurs(String text) {
        return text.startsWith(MARK) || text.startsWith("---\n" + MARK);
    }

    private static String read(Path file) {
        try {
            return Files.exists(file) ? Utf8.read(file) : "";
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static Failure unusable(IOException e) {
        return new Failure(Code.STORAGE_ERROR, "cannot use " + PrivateFiles.explain(e), "check its folder", e);
    }
}
