package dev.deskhand.ui.outline;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How one outline differs from an earlier one, as lines: new windows and dialogs, then changed rows ({@code ~}), other
 * new rows ({@code +}), and the top row of each part that is gone ({@code -}).
 */
public record OutlineDiff(List<String> lines) {
    public static OutlineDiff between(List<OutlineRow> before, List<OutlineRow> after) {
        var earlier = new HashMap<String, String>();
        before.forEach(row -> earlier.put(row.id(), row.text()));
        Set<String> later = after.stream().map(OutlineRow::id).collect(Collectors.toSet());

        var lines = new ArrayList<String>();
        var minor = new ArrayList<String>();
        for (List<OutlineRow> part : parts(after, earlier.keySet())) {
            int top = part.getFirst().depth();
            List<String> target = part.stream().anyMatch(OutlineRow::prominent) ? lines : minor;
            part.forEach(row -> target.add("+ " + "  ".repeat(row.depth() - top) + row.text()));
        }
        for (OutlineRow row : after) {
            if (!earlier.getOrDefault(row.id(), row.text()).equals(row.text())) {
                lines.add("~ " + row.text());
            }
        }
        lines.addAll(minor);
        for (List<OutlineRow> part : parts(before, later)) {
            lines.add("- " + part.getFirst().text()
                    + (part.size() > 1 ? " and " + (part.size() - 1) + " inside it" : ""));
        }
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

    /** The rows that the other outline lacks, grouped under the topmost of each run. */
    private static List<List<OutlineRow>> parts(List<OutlineRow> rows, Set<String> other) {
        var parts = new ArrayList<List<OutlineRow>>();
        int openDepth = Integer.MAX_VALUE;
        for (OutlineRow row : rows) {
            if (row.depth() <= openDepth) {
                openDepth = Integer.MAX_VALUE;
            }
            if (!other.contains(row.id())) {
                if (openDepth == Integer.MAX_VALUE) {
                    openDepth = row.depth();
                    parts.add(new ArrayList<>());
                }
                parts.getLast().add(row);
            }
        }
        return parts;
    }
}
