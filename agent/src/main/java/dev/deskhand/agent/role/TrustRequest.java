package dev.deskhand.agent.role;

import dev.deskhand.core.config.Trust;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/**
 * What one of a project's roles may do only once the user trusts it.
 *
 * @param asks as written, so without the value of any variable
 */
public record TrustRequest(Path workspace, Path folder, JsonNode asks, boolean granted) {
    /** Trusts exactly what was asked. */
    public void grant(Trust trust) {
        trust.grant(workspace, part(workspace, folder), asks);
    }

    static String part(Path workspace, Path folder) {
        return workspace.relativize(folder).toString();
    }
}
