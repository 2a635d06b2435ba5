package dev.deskhand.agent.policy;

import dev.deskhand.core.caller.Caller;
import java.nio.file.Path;

/** Where the paths in a call and in a policy's patterns start. */
public record CallPlace(Path workspace, Path home) {
    public static CallPlace of(Caller caller) {
        return new CallPlace(caller.workspace(), caller.folders().user());
    }
}
