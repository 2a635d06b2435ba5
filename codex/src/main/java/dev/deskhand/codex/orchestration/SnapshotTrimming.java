package dev.deskhand.codex.orchestration;

import dev.deskhand.core.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Trims a snapshot to what its reader asked for. */
final class SnapshotTrimming {
    /** What the outputs of all nodes may take together in a reply that cannot be paged. */
    private static final int OUTPUT_CHARS = 16_000;

    private SnapshotTrimming() {}

    static void forWaiter(ObjectNode snapshot, boolean outputs) {
        snapshot.remove(
                List.of("edges", "attempts", "decisions", "runs", "declared_by", "started_at", "unsettled_effects"));
        snapshot.removeIf(part -> part.isArray() && part.isEmpty());
        drop(snapshot, "nodes", "prompt");
        if (!outputs) {
            drop(snapshot, "nodes", "output", "evidence");
        }
        List<ObjectNode> bySize = rows(snapshot, "nodes")
                .filter(node -> node.has("output"))
                .sorted(Comparator.comparingInt(
                        node -> node.path("output").toString().length()))
                .toList();
        int left = OUTPUT_CHARS;
        for (int i = 0; i < bySize.size(); i++) {
            String output = bySize.get(i).path("output").toString();
            int share = left / (bySize.size() - i);
            if (output.length() > share) {
                bySize.get(i).put("output", Texts.cut(output, share)).put("output_truncated", true);
                snapshot.put("more", "graph_status with node_id and include_output gives a whole output");
            }
            left -= Math.min(share, output.length());
        }
    }

    static void drop(ObjectNode snapshot, String list, String... members) {
        rows(snapshot, list).forEach(row -> row.remove(List.of(members)));
    }

    static Stream<ObjectNode> rows(JsonNode snapshot, String list) {
        return snapshot.path(list).valueStream().map(JsonNode::asObject);
    }

    static String text(JsonNode row, String member) {
        return row.path(member).asString("");
    }
}
