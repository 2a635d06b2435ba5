package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.iii.session.BusSession;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The fields that say which elements are read. */
record TreeScope(
        @Arg(value = "Default: the focused program", min = 0, max = BusRequestReader.UINT) @Nullable
        Long appPid,

        @Arg(value = "Exact name of a program", verbatim = true) @Nullable
        String appName,

        @Arg(value = "Only inside this element", verbatim = true) @Nullable
        String rootRef,

        @Arg(value = "1 to 256, the default", min = 0) @Nullable
        Long maxNodes,

        @Arg(value = "1 to 12, default 6", min = 0) @Nullable
        Long maxDepth) {

    static final TreeScope USUAL = new TreeScope(null, null, null, null, null);

    static final int MOST_NODES = 256;
    private static final int DEEPEST = 12;
    static final int USUAL_DEPTH = 6;

    void check() {
        if (Stream.of(appPid, appName, rootRef).filter(Objects::nonNull).count() > 1) {
            throw Failure.invalid("app_pid, app_name and root_ref each say where to look", "give at most one");
        } else if (appName != null && (appName.isBlank() || appName.contains("\""))) {
            throw Failure.invalid(
                    "app_name is blank or holds a double quote", "give the program's exact name, or its app_pid");
        } else if (rootRef != null && rootRef.isEmpty()) {
            throw Failure.invalid("root_ref is empty", "give a live ref");
        } else if (maxNodes != null && (maxNodes < 1 || maxNodes > MOST_NODES)) {
            throw Failure.invalid("max_nodes is " + maxNodes, "give 1 to " + MOST_NODES);
        } else if (maxDepth != null && (maxDepth < 1 || maxDepth > DEEPEST)) {
            throw Failure.invalid("max_depth is " + maxDepth, "give 1 to " + DEEPEST);
        }
    }

    /** The same scope as the arguments of a tool. */
    ObjectNode toArguments(BusSession session) {
        return BusTools.on(session)
                .put("app_pid", appPid)
                .put("app_name", appName)
                .put("root_ref", rootRef == null ? null : session.toolRef(rootRef))
                .put("max_nodes", requireNonNullElse(maxNodes, (long) MOST_NODES))
                .put("max_depth", requireNonNullElse(maxDepth, (long) USUAL_DEPTH));
    }
}
