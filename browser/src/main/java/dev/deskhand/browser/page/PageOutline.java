package dev.deskhand.browser.page;

import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page as rows, with its frames' rows in their places. */
public record PageOutline(List<OutlineRow> rows, List<Omission> omissions) {
    private static final List<String> FLAGS = List.of("disabled", "selected", "expanded");
    private static final Set<String> PROMINENT = Set.of("dialog", "alertdialog", "alert");
    private static final String USABLE = "*";

    /** With {@code full}, text has rows too. */
    public static PageOutline of(PageAccess access, @Nullable PageTarget scope, boolean full) {
        TargetFinder.Parts<List<OutlineRow>> parts =
                new TargetFinder(access).readEach(scope, part -> read(part, full, 0));
        access.page().refs().removeIf(PageElement::gone);
        return new PageOutline(parts.read().stream().flatMap(List::stream).toList(), parts.omissions());
    }

    public static boolean hasRef(OutlineRow row) {
        return row.id().startsWith(USABLE);
    }

    /** The rows that hold the text, each with its ancestors and with what is inside or right beside it. */
    public PageOutline search(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        var kept = new BitSet();
        var path = new ArrayList<Integer>();
        for (int i = 0; i < rows.size(); i++) {
            OutlineRow row = rows.get(i);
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
        return new PageOutline(kept.stream().mapToObj(rows::get).toList(), omissions);
    }

    /** Text has no children, but the controls that follow it are usually what it is about. */
    private static boolean belongs(OutlineRow later, OutlineRow match, boolean withNeighbours) {
        return later.depth() > match.depth() || (withNeighbours && later.depth() == match.depth() && hasRef(later));
    }

    /** As many whole rows as fit. The offset counts rows. */
    public static TextExcerpt excerpt(List<OutlineRow> rows, int offset, int maxChars) {
        return TextExcerpt.ofItems(rows, "nodes", row -> row.line("- "), offset, maxChars);
    }

    /** The rows, marked as the page's own words; {@code howToContinue} is said first, and only if some were left out. */
    public static Result reply(TextExcerpt rows, String howToContinue) {
        String text = rows.total() == 0 ? "Nothing to show." : Texts.UNTRUSTED + "\n" + rows.body();
        return Result.of(rows.truncated() ? howToContinue + ".\n" + text : text).omitting(rows.rest(""));
    }

    private static List<OutlineRow> read(DocumentRead part, boolean full, int depth) {
        PageAccess access = part.access();
        part.document().findListeners(access.deadline());
        String prefix = Integer.toHexString(System.identityHashCode(part.document())) + ":";
        var rows = new ArrayList<OutlineRow>();
        for (JsonNode node : part.ask("outline", full)) {
            PageElement element = part.element(node.path("id"));
            String ref = node.has("ref") ? access.page().refs().of(element) : null;
            String id = (ref == null ? "" : USABLE) + prefix + element.id() + "."
                    + node.path("run").asInt(0);
            int level = depth + node.path("depth").asInt();
            Optional<List<OutlineRow>> inner = node.has("frame")
                    ? part.inside(element, shown -> read(shown, full, level + 1))
                    : Optional.of(List.of());
            String text = text(node, ref, access.mask()) + (inner.isEmpty() ? " [unreadable]" : "");
            rows.add(new OutlineRow(
                    id, level, text, PROMINENT.contains(node.path("role").asString())));
            inner.ifPresent(rows::addAll);
        }
        return rows;
    }

    private static String text(JsonNode node, @Nullable String ref, SecretMask mask) {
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
