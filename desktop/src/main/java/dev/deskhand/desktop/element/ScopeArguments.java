package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.TreeQuery;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments that say which elements a tool looks at. */
public record ScopeArguments(
        @Arg(value = "Default: the focused program", min = 0, max = 500) @Nullable
        String appName,

        @Arg(min = 1) @Nullable Long appPid,
        @Arg(min = 1) @Nullable Long windowId,

        @Arg(value = "Only inside this element", min = 0, max = 100) @Nullable
        String rootRef,

        @Arg(min = 1, max = 200_000) @Nullable Integer maxNodes,
        @Arg(min = 1, max = TreeQuery.DEEPEST) @Nullable Integer maxDepth) {
    public static final int WHOLE_TREE_NODES = 50_000;

    public ScopeArguments {
        if (Stream.of(appName, appPid, windowId, rootRef)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw Failure.invalid(
                    "app_name, app_pid, window_id and root_ref each say where to look", "give at most one");
        }
    }

    /** Reading stops early enough to answer with a part of the tree instead of a time-out. */
    public TreeQuery query(boolean offscreen, ElementRefs refs, Deadline deadline) {
        TreeQuery usual = TreeQuery.of(scope(refs)).withOffscreen(offscreen);
        int nodes = maxNodes != null ? maxNodes : offscreen ? WHOLE_TREE_NODES : usual.maxNodes();
        return usual.limitedTo(nodes, maxDepth != null ? maxDepth : usual.maxDepth())
                .within(usual.maxTime().plusMillis(Math.max(0, nodes - usual.maxNodes()) / 10))
                .noLongerThan(deadline.remaining().multipliedBy(4).dividedBy(5));
    }

    public ElementScope scope(ElementRefs refs) {
        if (appName != null) {
            return new ElementScope.AppNamed(appName);
        } else if (appPid != null) {
            return new ElementScope.AppWithPid(appPid);
        } else if (windowId != null) {
            return new ElementScope.InWindow(windowId);
        }
        return rootRef != null ? new ElementScope.Under(refs.resolve(rootRef).id()) : new ElementScope.Foreground();
    }
}
