package dev.deskhand.agent.role;

import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.failure.Failure;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * What a part of a project, such as a role's folder, may do only once the user trusts it.
 *
 * @param asks as written, so without the value of any variable
 */
public record TrustRequest(Path workspace, Path part, JsonNode asks, boolean granted) {
    public static TrustRequest of(Path workspace, Path part, JsonNode asks, WorkspaceTrust trust) {
        try {
            return new TrustRequest(workspace, part, asks, trust.covers(workspace, name(workspace, part), asks));
        } catch (Failure unreadable) {
            LoggerFactory.getLogger(TrustRequest.class)
                    .warn("Treating {} as untrusted: {}", part, unreadable.getMessage());
            return new TrustRequest(workspace, part, asks, false);
        }
    }

    /** Trusts exactly what was asked. */
    public void grant(WorkspaceTrust trust) {
        trust.grant(workspace, name(workspace, part), asks);
    }

    private static String name(Path workspace, Path part) {
        return workspace.relativize(part).toString();
    }
}
