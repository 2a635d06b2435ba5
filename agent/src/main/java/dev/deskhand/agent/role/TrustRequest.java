package dev.deskhand.agent.role;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.WorkspaceTrust;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/**
 * What a part of a project, such as a role's folder, may do only once the user trusts it.
 *
 * @param asks as written, so without the value of any variable
 */
public record TrustRequest(Path workspace, Path part, JsonNode asks, boolean granted) {
    public static TrustRequest of(Path workspace, Path part, JsonNode asks, UserFolders homes) {
        return new TrustRequest(workspace, part, asks, new WorkspaceTrust(homes).covers(workspace, part, asks));
    }

    /** Trusts exactly what was asked. */
    public void grant(WorkspaceTrust trust) {
        trust.grant(workspace, part, asks);
    }
}
