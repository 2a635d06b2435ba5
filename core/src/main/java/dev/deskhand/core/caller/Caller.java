package dev.deskhand.core.caller;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One client of the tools. Sessions, screenshot ids and refs belong to its {@code id}.
 *
 * @param workspace an absolute folder: relative paths, project configuration and output start here
 * @param sandboxOnly whether the real desktop, and any endpoint that the user did not configure, is refused
 */
public record Caller(
        String id,
        Path workspace,
        Environment environment,
        @Nullable String role,
        ToolFilter filter,
        boolean sandboxOnly) {

    /** A caller with no role and no limits of its own. */
    public static Caller of(String id, Path workspace, Environment environment) {
        return new Caller(id, workspace, environment, null, ToolFilter.ALL, false);
    }

    public Caller limitedTo(ToolFilter tools) {
        return new Caller(id, workspace, environment, role, tools, sandboxOnly);
    }

    public Caller sandboxOnly(boolean only) {
        return new Caller(id, workspace, environment, role, filter, only);
    }

    public Homes homes() {
        return new Homes(environment);
    }
}
