package dev.deskhand.codex.orchestration;

import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The graphs of a workspace that can be read, last updated first.
 *
 * @param unreadable the others that have been come across so far
 */
record GraphListing(GraphService graphs, List<GraphId> ids, List<Unreadable> unreadable) {
    record Unreadable(String graphId, String reason) {}

    GraphListing(GraphService graphs, String workspace) {
        this(graphs, graphs.inWorkspace(workspace), new ArrayList<>());
    }

    /** Reads each graph only when it is reached. */
    Stream<GraphSnapshot> snapshots() {
        return ids.stream().mapMulti((id, found) -> {
            try {
                found.accept(graphs.snapshot(id, null));
            } catch (Failure failure) {
                unreadable.add(new Unreadable(id.name(), failure.reason()));
            }
        });
    }

    List<Omission> omissions() {
        return unreadable.stream()
                .map(graph -> Omission.unread(graph.reason(), ""))
                .toList();
    }
}
