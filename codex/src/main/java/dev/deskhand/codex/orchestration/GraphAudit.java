package dev.deskhand.codex.orchestration;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.List;

/** The reply of {@code graph_audit}, which changes nothing. */
record GraphAudit(
        List<Stored> graphs,
        List<Unfinished> unfinished,
        List<GraphListing.Unreadable> unreadable,
        int total,
        String verdict,
        boolean drained) {
    private static final int MAX_LISTED = 100;

    record Stored(@JsonUnwrapped GraphSnapshot.Heading heading, String declaredBy) {}

    record Unfinished(
            @JsonUnwrapped GraphSnapshot.Heading heading,
            List<GraphSnapshot.Notice> notices,
            List<GraphSnapshot.UnsettledEffect> unsettledEffects) {}

    static Result of(GraphListing listing) {
        var stored = new ArrayList<Stored>();
        var unfinished = new ArrayList<Unfinished>();
        listing.snapshots().forEach(graph -> {
            stored.add(new Stored(graph.heading(), graph.declaredBy()));
            if (graph.executing() || !graph.unsettledEffects().isEmpty()) {
                unfinished.add(new Unfinished(graph.heading(), graph.notices(), graph.unsettledEffects()));
            }
        });
        boolean drained = unfinished.isEmpty() && listing.unreadable().isEmpty();
        String verdict = drained ? "drained" : listing.unreadable().isEmpty() ? "in-flight" : "blocked";
        List<Stored> listed = stored.stream().limit(MAX_LISTED).toList();
        var audit = new GraphAudit(
                listed, unfinished, listing.unreadable(), listing.ids().size(), verdict, drained);
        Result result = GraphReplies.json(audit).carrying(listing.omissions());
        int unlisted = stored.size() - listed.size();
        return unlisted == 0 ? result : result.carrying(List.of(Omission.truncated(unlisted, "graphs", "")));
    }
}
