package dev.deskhand.codex.identity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.role.Role;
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
import java.util.stream.Collectors;

/** A role as one of Codex's own agents, which a thread can start as a sub-agent. */
public record CodexAgentFile(Path path) {
    private static final String HEADING = "# Written by `deskhand install codex`, which replaces any edit.";

    /** The file for the role of that id. */
    public static CodexAgentFile of(String roleId, Environment environment) {
        if (!roleId.matches("[\\w][\\w.-]{0,127}")) {
            throw Failure.invalid(
                    Texts.quote(roleId, 128) + " cannot be the name of a Codex agent",
                    "give the role an id of letters, digits, dots, dashes and underscores");
        }
        Path home = environment
                .get("CODEX_HOME")
                .map(Path::of)
                .orElse(new UserFolders(environment).user().resolve(".codex"));
        return new CodexAgentFile(home.resolve("agents").resolve(agentName(roleId) + ".toml"));
    }

    public static String agentName(String roleId) {
        return SubAgentRoles.PREFIX + roleId;
    }

    /** A sub-agent keeps its parent's provider, so only the model's name is written. */
    public static String textOf(Role role) {
        var settings = new LinkedHashMap<String, String>();
        settings.put("name", agentName(role.id()));
        settings.put("description", role.description().isBlank() ? role.name() : role.description());
        role.model().ifPresent(model -> settings.put("model", model.name()));
        role.variant().ifPresent(effort -> settings.put("model_reasoning_effort", effort));
        settings.put("developer_instructions", RolePrompt.of(role));
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + " = " + Texts.quote(Texts.wellFormed(setting.getValue())))
                .collect(Collectors.joining("\n", HEADING + "\n", "\n"));
    }

    /** Empty if there is no file. One that the user wrote is refused, so that it is never replaced. */
    public String read() {
        try {
            String text = Files.exists(path) ? Utf8.read(path) : "";
            if (!text.isEmpty() && !text.startsWith(HEADING)) {
                throw new Failure(
                        Code.STORAGE_ERROR,
                        path + " was not written by Deskhand, so it was left as it is",
                        "move it away first");
            }
            return text;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Empty text removes the file. */
    public void write(String text) {
        try {
            if (text.isEmpty()) {
                Files.deleteIfExists(path);
            } else {
                PrivateFiles.folder(requireNonNull(path.getParent()));
                PrivateFiles.replace(path, text.getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static Failure unusable(IOException e) {
        return new Failure(Code.STORAGE_ERROR, "cannot use " + PrivateFiles.explain(e), "check its folder", e);
    }
}
