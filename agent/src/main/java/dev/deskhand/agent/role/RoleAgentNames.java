package dev.deskhand.agent.role;

import java.util.List;
import java.util.Optional;

/** The names under which roles are installed as the agents of Codex and Claude Code. */
public final class RoleAgentNames {
    public static final String PREFIX = "deskhand--";

    private static final List<String> PREFIXES = List.of(PREFIX, "rolebox--");

    private RoleAgentNames() {}

    /** The id of the role that an agent of this name plays. */
    public static Optional<String> roleOf(String agent) {
        return PREFIXES.stream()
                .filter(agent::startsWith)
                .map(prefix -> agent.substring(prefix.length()))
                .findFirst();
    }
}
