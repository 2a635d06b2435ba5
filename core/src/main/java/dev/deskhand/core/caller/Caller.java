package dev.deskhand.core.caller;

import dev.deskhand.core.failure.Failure;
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
        boolean sandboxOnly,
        Attachment attachment) {

    /** How a caller reaches this process, which decides how long its things are kept. */
    public enum Attachment {
        /** It holds a connection, and ends with this process. */
        DIRECT,
        /** It holds a connection, and comes back under the same id if this process is replaced. */
        RELAYED,
        /** It makes separate requests, and never says that it has left. */
        DETACHED,
        /** It speaks for the clients of a bus, who never say that they have left, and ends with this process. */
        BROKERED;

        public boolean connected() {
            return this == DIRECT || this == RELAYED;
        }

        public boolean outlivesProcess() {
            return this == RELAYED || this == DETACHED;
        }
    }

    /** A caller with no role and no limits of its own. */
    public static Caller of(String id, Path workspace, Environment environment) {
        return new Caller(id, workspace, environment, null, ToolFilter.ALL, false, Attachment.DIRECT);
    }

    /** Another caller with the same limits, and so with sessions of its own. */
    public Caller named(String other) {
        return new Caller(other, workspace, environment, role, filter, sandboxOnly, attachment);
    }

    public Caller in(Path folder) {
        return new Caller(id, folder, environment, role, filter, sandboxOnly, attachment);
    }

    public Caller limitedTo(ToolFilter tools) {
        return new Caller(id, workspace, environment, role, tools, sandboxOnly, attachment);
    }

    /** The same caller under the tool policy of the role with that id, or of none. */
    public Caller actingAs(@Nullable String id) {
        if (id != null && id.isBlank()) {
            // As when a shell's variable is unset, which must not lift every limit.
            throw Failure.invalid("the role's id is blank", "name a role, or leave it out");
        }
        return new Caller(this.id, workspace, environment, id, filter, sandboxOnly, attachment);
    }

    public Caller sandboxOnly(boolean only) {
        return new Caller(id, workspace, environment, role, filter, only, attachment);
    }

    public Caller over(Attachment other) {
        return new Caller(id, workspace, environment, role, filter, sandboxOnly, other);
    }

    public UserFolders folders() {
        return new UserFolders(environment);
    }
}
