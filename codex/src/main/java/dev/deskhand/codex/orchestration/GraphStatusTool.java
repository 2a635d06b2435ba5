package dev.deskhand.codex.orchestration;

import static dev.deskhand.codex.orchestration.SnapshotTrimming.rows;
import static dev.deskhand.codex.orchestration.SnapshotTrimming.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.history.UtcDates;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code graph_status}. */
record GraphStatusTool(
        @Arg(min = 0, max = 128) @Nullable String graphId,
        @Arg(min = 0) @Nullable String runId,
        @Arg(min = 0) @Nullable String nodeId,
        @Arg(min = 0) @Nullable String loopId,

        @Arg(value = "session: declared by you", orElse = "session")
        Scope scope,

        @Arg(orElse = "summary") Format format,

        @Arg(value = "Text in a node's id, agent or prompt", min = 0) @Nullable
        String query,

        @Arg(value = "A node's status, or a phase", min = 0) @Nullable
        String status,

        @Arg(min = 0) @Nullable String agent,
        @Arg(min = 0) @Nullable String fromDate,
        @Arg(min = 0) @Nullable String toDate,
        @Arg(min = 1) @Nullable Integer limit,
        @Arg(value = "Of the tree", min = 0) @Nullable Integer depth,
        @Arg @Nullable Grouping groupBy,
        @Arg(orElse = "false") boolean includeOutput,
        @Arg(orElse = "false") boolean includePrompt,
        @Arg(orElse = "false") boolean includeHistory,
        @Arg(orElse = "false") boolean includeBudget,
        @Arg(orElse = "false") boolean includeLoops,
        @Arg(orElse = "false") boolean includeProgress,
        @Arg(orElse = "false") boolean includeArtifacts,
        @Arg(orElse = "false") boolean includeEvidence,
        @Arg(orElse = "20000", min = 100, max = 1_000_000) int maxChars,
        @Arg(orElse = "0", min = 0) int offset,
        @Arg(value = "The last page", orElse = "false") boolean tail,

        @Arg(value = "Write it to this workspace file", min = 0) @Nullable
        String exportPath) {

    enum Scope {
        SESSION,
        PERSISTED,
        ALL
    }

    enum Format {
        SUMMARY,
        TREE,
        JSON
    }

    enum Grouping {
        HOUR,
        DAY,
        AGENT
    }

    Result run(GraphService graphs, Call call) {
        String workspace = GraphFamily.workspaceOf(call);
        JsonNode reply;
        String whole;
        if (graphId != null) {
            ObjectNode snapshot = graphs.snapshot(new GraphId(workspace, graphId), runId);
            requireNamed(snapshot, "nodes", "node_id", nodeId);
            requireNamed(snapshot, "loops", "loop_id", loopId);
            reply = trimmed(filtered(snapshot));
            whole = format == Format.JSON ? Json.write(reply) : new GraphStatusText(this, reply).write();
        } else {
            reply = listing(graphs, workspace, CallingThread.require(call).id());
            whole = format == Format.JSON ? Json.write(reply) : GraphStatusText.ofListing(reply);
        }
        if (exportPath != null) {
            return export(whole, exportPath, call);
        }
        int from = tail ? Math.max(0, Texts.length(whole) - maxChars) : offset;
        return Result.of(TextExcerpt.of(whole, from, maxChars).text()).with("result", reply);
    }

    /** Deskhand is outside the caller's sandbox, so it makes only new files, and no hidden ones. */
    private static Result export(String whole, String path, Call call) {
        Path workspace = call.caller().workspace();
        Path file = WorkspacePath.forOutput(workspace, path, List.of(".json", ".txt"));
        for (Path name : workspace.relativize(file)) {
            if (name.toString().startsWith(".")) {
                throw Failure.invalid("export_path leads to a hidden name, where settings live", "choose a plain one");
            }
        }
        try {
            PrivateFiles.folder(requireNonNull(file.getParent()));
            PrivateFiles.create(file, Texts.wellFormed(whole).getBytes(UTF_8));
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR, "cannot write " + PrivateFiles.explain(e), "choose a new export_path", e);
        }
        return Result.of("Wrote " + Texts.length(whole) + " characters to " + file)
                .with("path", file.toString());
    }

    private ObjectNode listing(GraphService graphs, String workspace, String thread) {
        ObjectNode reply = Json.object();
        ArrayNode listed = reply.putArray("graphs");
        var nodes = Json.object();
        for (GraphId id : graphs.inWorkspace(workspace)) {
            if (listed.size() == requireNonNullElse(limit, 100)) {
                reply.put("more", true);
                break;
            }
            ObjectNode snapshot;
            try {
                snapshot = graphs.snapshot(id, null);
            } catch (Failure failure) {
                reply.withArrayProperty("unreadable").add(id.name());
                continue;
            }
            long settled = rows(snapshot, "nodes")
                    .filter(node -> text(node, "status").equals("settled"))
                    .count();
            List<ObjectNode> matching = matching(snapshot).toList();
            if ((scope != Scope.SESSION || text(snapshot, "declared_by").equals(thread)) && !matching.isEmpty()) {
                matching.forEach(node -> count(node, snapshot, nodes));
                listed.add(Json.object()
                        .setAll(snapshot)
                        .retain("graph_id", "run_id", "phase", "updated_at", "stop")
                        .put("nodes", snapshot.path("nodes").size())
                        .put("settled", settled)
                        .put("notices", snapshot.path("notices").size()));
            }
        }
        return groupBy == null ? reply : reply.set("groups", nodes);
    }

    private Stream<ObjectNode> matching(ObjectNode snapshot) {
        Predicate<Instant> inRange = UtcDates.between(fromDate, toDate);
        Set<String> looped = rows(snapshot, "loops")
                .filter(loop -> text(loop, "loop_id").equals(loopId))
                .flatMap(loop -> loop.path("nodes").valueStream().map(JsonNode::asString))
                .collect(Collectors.toSet());
        return rows(snapshot, "nodes")
                .filter(node -> nodeId == null || text(node, "node_id").equals(nodeId))
                .filter(node -> loopId == null || looped.contains(text(node, "node_id")))
                .filter(node -> agent == null || text(node, "agent").equals(agent))
                .filter(node -> status == null
                        || List.of(text(node, "status"), text(node, "execution"), text(snapshot, "phase"))
                                .contains(status))
                .filter(node -> query == null
                        || String.join(
                                        "\n",
                                        text(snapshot, "graph_id"),
                                        text(node, "node_id"),
                                        text(node, "agent"),
                                        text(node, "prompt"))
                                .toLowerCase(Locale.ROOT)
                                .contains(query.toLowerCase(Locale.ROOT)))
                .filter(node -> (fromDate == null && toDate == null) || inRange.test(timeOf(node, snapshot)));
    }

    private ObjectNode filtered(ObjectNode snapshot) {
        List<ObjectNode> nodes = matching(snapshot)
                .limit(requireNonNullElse(limit, Integer.MAX_VALUE))
                .toList();
        if (groupBy != null) {
            nodes.forEach(node -> count(node, snapshot, snapshot.withObjectProperty("groups")));
        }
        Set<String> ids = nodes.stream().map(node -> text(node, "node_id")).collect(Collectors.toSet());
        for (String list : List.of("nodes", "attempts", "decisions", "approvals")) {
            snapshot.withArrayProperty(list).removeIf(row -> !ids.contains(text(row, "node_id")));
        }
        return snapshot;
    }

    private ObjectNode trimmed(ObjectNode snapshot) {
        if (!includePrompt) {
            SnapshotTrimming.drop(snapshot, "nodes", "prompt");
        }
        for (String list : List.of("nodes", "decisions")) {
            if (!includeOutput || (list.equals("decisions") && !includeHistory)) {
                SnapshotTrimming.drop(snapshot, list, "output");
            }
            if (!includeEvidence && !includeArtifacts) {
                SnapshotTrimming.drop(snapshot, list, "evidence");
            }
        }
        return snapshot;
    }

    private void count(JsonNode node, ObjectNode snapshot, ObjectNode groups) {
        if (groupBy != null) {
            String group = switch (groupBy) {
                case AGENT -> text(node, "agent");
                case DAY -> UtcDates.show(timeOf(node, snapshot)).substring(0, 10);
                case HOUR -> UtcDates.show(timeOf(node, snapshot)).substring(0, 13) + ":00";
            };
            groups.put(group, groups.path(group).intValue(0) + 1);
        }
    }

    /** When it was last dispatched, else when its run began. */
    private static Instant timeOf(JsonNode node, ObjectNode snapshot) {
        return Instant.ofEpochMilli(rows(snapshot, "attempts")
                .filter(attempt -> attempt.path("attempt_id").equals(node.path("attempt_id")))
                .map(attempt -> attempt.path("dispatched_at"))
                .findFirst()
                .orElse(snapshot.path("started_at"))
                .longValue());
    }

    private static void requireNamed(ObjectNode snapshot, String list, String member, @Nullable String name) {
        List<String> known = rows(snapshot, list).map(row -> text(row, member)).toList();
        if (name != null && !known.contains(name)) {
            throw Failure.invalid(
                    GraphRefusal.noneOf(name, "a " + member + " of this graph", known), "correct it or leave it out");
        }
    }
}
