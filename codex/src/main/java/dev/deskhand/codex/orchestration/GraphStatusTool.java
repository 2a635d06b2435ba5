package dev.deskhand.codex.orchestration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.GraphSnapshot;
import dev.deskhand.codex.graph.GraphSnapshot.Loop;
import dev.deskhand.codex.graph.GraphSnapshot.Node;
import dev.deskhand.codex.history.UtcDates;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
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

    private record Listed(
            @JsonUnwrapped GraphSnapshot.Heading heading,
            long updatedAt,
            GraphSnapshot.@Nullable Stop stop,
            int nodes,
            long settled,
            int notices) {
        static Listed of(GraphSnapshot graph) {
            long settled = graph.nodes().stream()
                    .filter(node -> node.status() == GraphSnapshot.NodeStatus.SETTLED)
                    .count();
            return new Listed(
                    graph.heading(),
                    graph.updatedAt(),
                    graph.stop(),
                    graph.nodes().size(),
                    settled,
                    graph.notices().size());
        }

        String line() {
            return GraphStatusText.heading(heading, stop) + ", " + settled + " of " + nodes + " nodes settled"
                    + (notices > 0 ? ", needs attention" : "");
        }
    }

    private record Listing(
            List<Listed> graphs,
            @Nullable Map<String, Integer> groups,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unreadable,
            @Nullable Boolean more) {}

    private record Report(JsonNode json, String text, List<Omission> omissions) {}

    Result run(GraphService graphs, Path workspace, String thread) {
        Report report = graphId != null
                ? describe(graphs.snapshot(new GraphId(workspace.toString(), graphId), runId))
                : list(new GraphListing(graphs, workspace.toString()), thread);
        String whole = format == Format.JSON ? Json.write(report.json()) : report.text();
        int from = tail ? Math.max(0, Texts.length(whole) - maxChars) : offset;
        Result result = exportPath != null
                ? export(whole, exportPath, workspace)
                : Result.of("", TextExcerpt.of(whole, from, maxChars)).with("result", report.json());
        return format == Format.JSON && exportPath == null
                ? result.carrying(report.omissions())
                : result.omitting(report.omissions());
    }

    /** Deskhand is outside the caller's sandbox, so it makes only new files, and no hidden ones. */
    private static Result export(String whole, String path, Path workspace) {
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
            throw PrivateFiles.unwritable(e, "choose a new export_path");
        }
        return Result.of("Wrote " + Texts.length(whole) + " characters to " + file)
                .with("path", file.toString());
    }

    private Report describe(GraphSnapshot graph) {
        requireNamed("node_id", nodeId, graph.nodes().stream().map(Node::nodeId).toList());
        requireNamed("loop_id", loopId, graph.loops().stream().map(Loop::loopId).toList());
        List<Node> matching = matching(graph);
        List<Node> shown = matching.stream()
                .limit(requireNonNullElse(limit, matching.size()))
                .toList();
        ObjectNode json = GraphReplies.ofStatus(graph, shown, this);
        var groups = new LinkedHashMap<String, Integer>();
        count(shown, graph, groups);
        if (!groups.isEmpty()) {
            json.set("groups", Json.tree(groups));
        }
        int unshown = matching.size() - shown.size();
        return new Report(
                json,
                new GraphStatusText(this, graph, shown).write(json),
                unshown == 0 ? List.of() : List.of(Omission.truncated(unshown, "nodes", "raise limit")));
    }

    private Report list(GraphListing listing, String thread) {
        int most = requireNonNullElse(limit, 100);
        List<GraphSnapshot> found = listing.snapshots()
                .filter(graph -> (scope != Scope.SESSION || graph.declaredBy().equals(thread))
                        && !matching(graph).isEmpty())
                .limit(most + 1L)
                .toList();
        var groups = new LinkedHashMap<String, Integer>();
        found.stream().limit(most).forEach(graph -> count(matching(graph), graph, groups));
        List<Listed> listed = found.stream().limit(most).map(Listed::of).toList();
        List<String> unreadable = listing.unreadable().stream()
                .map(GraphListing.Unreadable::graphId)
                .toList();
        var reply = new Listing(listed, groupBy == null ? null : groups, unreadable, found.size() > most ? true : null);
        String text = listed.isEmpty()
                ? "No graphs match. The scope all includes those of other threads."
                : listed.stream().map(Listed::line).collect(Collectors.joining("\n"));
        var omissions = new ArrayList<>(listing.omissions());
        if (found.size() > most) {
            omissions.add(new Omission(Omission.Kind.TRUNCATED, "more graphs", "raise limit"));
        }
        return new Report(
                GraphJson.object(reply), text + (groupBy == null ? "" : "\ngroups: " + Json.write(groups)), omissions);
    }

    private List<Node> matching(GraphSnapshot graph) {
        Predicate<Instant> inRange = UtcDates.between(fromDate, toDate);
        Set<String> looped = graph.loops().stream()
                .filter(loop -> loop.loopId().equals(loopId))
                .flatMap(loop -> loop.nodes().stream())
                .collect(Collectors.toSet());
        return graph.nodes().stream()
                .filter(node -> nodeId == null || node.nodeId().equals(nodeId))
                .filter(node -> loopId == null || looped.contains(node.nodeId()))
                .filter(node -> agent == null || node.agent().equals(agent))
                .filter(node -> status == null
                        || is(node.status())
                        || is(node.execution())
                        || is(graph.heading().phase()))
                .filter(node -> mentions(graph.heading().graphId(), node.nodeId(), node.agent(), node.prompt()))
                .filter(node -> (fromDate == null && toDate == null) || inRange.test(timeOf(node, graph)))
                .toList();
    }

    private boolean is(GraphJson.@Nullable Keyword state) {
        return state != null && state.word().equals(status);
    }

    private boolean mentions(String... texts) {
        return query == null
                || String.join("\n", texts).toLowerCase(Locale.ROOT).contains(query.toLowerCase(Locale.ROOT));
    }

    private void count(List<Node> nodes, GraphSnapshot graph, Map<String, Integer> groups) {
        if (groupBy == null) {
            return;
        }
        for (Node node : nodes) {
            String group = switch (groupBy) {
                case AGENT -> node.agent();
                case DAY -> UtcDates.show(timeOf(node, graph)).substring(0, 10);
                case HOUR -> UtcDates.show(timeOf(node, graph)).substring(0, 13) + ":00";
            };
            groups.merge(group, 1, Integer::sum);
        }
    }

    /** When it was last dispatched, else when its run began. */
    private static Instant timeOf(Node node, GraphSnapshot graph) {
        return Instant.ofEpochMilli(graph.attempts().stream()
                .filter(attempt -> attempt.of().attemptId().equals(node.attemptId()))
                .map(GraphSnapshot.Attempt::dispatchedAt)
                .findFirst()
                .orElse(graph.startedAt()));
    }

    private static void requireNamed(String member, @Nullable String name, List<String> known) {
        if (name != null && !known.contains(name)) {
            throw Failure.invalid(
                    GraphRefusal.noneOf(name, "a " + member + " of this graph", known), "correct it or leave it out");
        }
    }
}
