package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.Document;
import dev.deskhand.browser.guard.Mask;
import dev.deskhand.browser.session.Element;
import dev.deskhand.ui.outline.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page as rows, with its frames' rows in their places. */
public record Outline(List<Row> rows) {
    private static final List<String> FLAGS = List.of("disabled", "selected", "expanded");
    private static final Set<String> PROMINENT = Set.of("dialog", "alertdialog", "alert");
    private static final String USABLE = "*";

    /** With {@code full}, text has rows too. */
    public static Outline of(Visit visit, @Nullable Target scope, boolean full) {
        List<List<Row>> parts = new Finder(visit)
                .readEach(scope, (document, frame, roots) -> read(visit, document, frame, roots, full, 0));
        visit.page().refs().prune();
        return new Outline(parts.stream().flatMap(List::stream).toList());
    }

    public static boolean hasRef(Row row) {
        return row.id().startsWith(USABLE);
    }

    /** The rows that hold the text, each with its ancestors and with what is inside or right beside it. */
    public Outline search(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        var kept = new BitSet();
        var path = new ArrayList<Integer>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            path.subList(Math.min(row.depth(), path.size()), path.size()).clear();
            path.add(i);
            if (row.text().toLowerCase(Locale.ROOT).contains(wanted)) {
                path.forEach(kept::set);
                boolean prose = row.text().startsWith("text ");
                for (int next = i + 1;
                        next < rows.size() && belongs(rows.get(next), row, prose && next - i <= 5);
                        next++) {
                    kept.set(next);
                }
            }
        }
        return new Outline(kept.stream().mapToObj(rows::get).toList());
    }

    /** Text has no children, but the controls that follow it are usually what it is about. */
    private static boolean belongs(Row later, Row match, boolean withNeighbours) {
        return later.depth() > match.depth() || (withNeighbours && later.depth() == match.depth() && hasRef(later));
    }

    public static String line(Row row) {
        return "  ".repeat(row.depth()) + "- " + row.text();
    }

    private static List<Row> read(
            Visit visit,
            Document document,
            @Nullable Element frame,
            @Nullable List<Element> roots,
            boolean full,
            int depth) {
        document.findListeners(visit.deadline());
        List<Integer> scope =
                roots == null ? null : roots.stream().map(Element::id).toList();
        String prefix = Integer.toHexString(System.identityHashCode(document)) + ":";
        var rows = new ArrayList<Row>();
        for (JsonNode node : document.ask(visit.deadline(), "outline", scope, full)) {
            var element = new Element(document, node.path("id").asInt(), frame);
            String ref = node.has("ref") ? visit.page().refs().of(element) : null;
            String id = (ref == null ? "" : USABLE) + prefix + element.id() + "."
                    + node.path("run").asInt(0);
            int level = depth + node.path("depth").asInt();
            Optional<List<Row>> inner = node.has("frame")
                    ? new Finder(visit)
                            .inside(element, (brief, shown) -> read(brief, shown, element, null, full, level + 1))
                    : Optional.of(List.of());
            String text = text(node, ref, visit.mask()) + (inner.isEmpty() ? " [unreadable]" : "");
            rows.add(new Row(
                    id, level, text, PROMINENT.contains(node.path("role").asString())));
            inner.ifPresent(rows::addAll);
        }
        return rows;
    }

    private static String text(JsonNode node, @Nullable String ref, Mask mask) {
        String role = node.path("role").asString();
        var text = new StringBuilder(role);
        String name = node.path("name").asString("");
        if (!name.isEmpty()) {
            text.append(' ').append(mask.quote(name, role.equals("text") ? 200 : 120));
        }
        if (ref != null) {
            text.append(" [ref=").append(ref).append(']');
        }
        if (node.has("level")) {
            text.append(" [level=").append(node.path("level").asInt(2)).append(']');
        }
        if (node.has("checked")) {
            text.append(node.path("checked").asString().equals("mixed") ? " [checked=mixed]" : " [checked]");
        }
        for (String flag : FLAGS) {
            if (node.path(flag).asBoolean(false)) {
                text.append(" [").append(flag).append(']');
            }
        }
        for (String key : List.of("value", "href", "placeholder")) {
            if (node.has(key)) {
                String shown = mask.quote(node.path(key).asString(), key.equals("href") ? 200 : 100);
                text.append(" [").append(key).append('=').append(shown).append(']');
            }
        }
        return text.toString();
    }
}
