package dev.deskhand.ui.outline;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How one outline differs from an earlier one, as lines: new windows and dialogs, then changed rows ({@code ~}), moves and
 * new orders ({@code >}), other new rows ({@code +}), and the top row of each part that is gone ({@code -}). Outlines that
 * print differently always give a line.
 */
public record OutlineDiff(List<String> lines) {
    /** Of the parts that left one container, so many are named. */
    private static final int NAMED_GONE = 10;

    public static OutlineDiff between(List<OutlineRow> before, List<OutlineRow> after) {
        OutlineNode earlier = OutlineNode.above(before);
        OutlineNode later = OutlineNode.above(after);
        OutlinePairing.pair(earlier, later);
        List<List<OutlineNode>> gone = parts(earlier);
        Map<String, List<OutlineNode>> goneByNames =
                gone.stream().map(List::getFirst).collect(Collectors.groupingBy(OutlineNode::names));

        var lines = new ArrayList<String>();
        var minor = new ArrayList<String>();
        for (List<OutlineNode> part : parts(later)) {
            OutlineNode top = part.getFirst();
            List<String> target = part.stream().anyMatch(node -> node.row.prominent()) ? lines : minor;
            String where = leftAnotherContainer(top, goneByNames) ? ", now " + OutlineMoves.whereIs(top) : "";
            for (OutlineNode node : part) {
                target.add("+ " + "  ".repeat(node.row.depth() - top.row.depth()) + node.row.text()
                        + (node.equals(top) ? where : ""));
            }
        }
        for (OutlineNode node : later.whole()) {
            if (node.twin != null && !node.twin.row.text().equals(node.row.text())) {
                lines.add("~ " + node.row.text());
            }
        }
        lines.addAll(OutlineMoves.below(later));
        lines.addAll(minor);
        addGone(gone, lines);
        return new OutlineDiff(List.copyOf(lines));
    }

    /**
     * The lines that fit, as a reply.
     *
     * @param unchanged is said if there are none, unless something could not be compared
     */
    public Result report(String unchanged, Collection<Omission> uncompared, int maxChars) {
        TextExcerpt page = TextExcerpt.ofItems(lines, "changes", line -> line, 0, maxChars);
        String text = Texts.UNTRUSTED + "\n" + page.body();
        if (lines.isEmpty()) {
            boolean unseen = uncompared.stream().anyMatch(gap -> gap.kind() == Omission.Kind.UNOBSERVED);
            text = unseen ? "" : uncompared.isEmpty() ? unchanged : "Nothing changed in the part that could be read.";
        }
        return Result.of(text).omitting(page.rest("")).omitting(uncompared).with("changes", lines.size());
    }

    /** Many programs move a thing by removing it and building it again elsewhere. */
    private static boolean leftAnotherContainer(OutlineNode added, Map<String, List<OutlineNode>> goneByNames) {
        String names = added.names();
        List<OutlineNode> alike = goneByNames.getOrDefault(names, List.of());
        return !names.isEmpty()
                && !alike.isEmpty()
                && alike.stream().noneMatch(node -> node.parent.equals(added.parent.twin));
    }

    private static void addGone(List<List<OutlineNode>> gone, List<String> lines) {
        gone.stream()
                .collect(Collectors.groupingBy(part -> part.getFirst().parent, LinkedHashMap::new, Collectors.toList()))
                .forEach((container, parts) -> {
                    boolean many = parts.size() > NAMED_GONE + 1;
                    for (List<OutlineNode> part : many ? parts.subList(0, NAMED_GONE) : parts) {
                        lines.add("- " + part.getFirst().label()
                                + (part.size() > 1 ? " and " + (part.size() - 1) + " inside it" : ""));
                    }
                    if (many) {
                        lines.add("- and " + (parts.size() - NAMED_GONE) + " more, up to "
                                + parts.getLast().getFirst().label());
                    }
                });
    }

    /** The rows that the other outline lacks, grouped under the topmost of each run. */
    private static List<List<OutlineNode>> parts(OutlineNode top) {
        var parts = new ArrayList<List<OutlineNode>>();
        var partOf = new HashMap<OutlineNode, List<OutlineNode>>();
        for (OutlineNode node : top.whole()) {
            if (node.twin == null) {
                List<OutlineNode> part = partOf.get(node.parent);
                if (part == null) {
                    part = new ArrayList<>();
                    parts.add(part);
                }
                part.add(node);
                partOf.put(node, part);
            }
        }
        return parts;
    }
}
