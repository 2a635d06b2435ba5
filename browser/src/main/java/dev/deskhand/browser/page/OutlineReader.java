package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes one outline of a page's documents. */
final class OutlineReader {
    private static final List<String> FLAGS =
            List.of("hidden", "disabled", "selected", "expanded", "invalid", "busy", "playing");
    private static final Set<String> PROMINENT = Set.of("dialog", "alertdialog", "alert");
    private static final Set<String> PROSE = Set.of("text", "paragraph", "listitem", "blockquote", "cell", "gridcell");
    private static final int PROSE_CHARS = 200;
    private static final int NAME_CHARS = 120;
    private static final int VALUE_CHARS = 100;

    /** A whole text takes as many rows of this length as it needs, so that it can be paged and searched. */
    private static final int PIECE_CHARS = 1000;

    private final PageOutline.Detail detail;
    private final SecretMask mask;
    private final Set<Omission> omissions = new LinkedHashSet<>();
    private final Set<FrameDocument> documents = new LinkedHashSet<>();
    private final Map<String, String> cutTexts = new HashMap<>();

    private OutlineReader(PageOutline.Detail detail, SecretMask mask) {
        this.detail = detail;
        this.mask = mask;
    }

    static PageOutline read(PageAccess access, @Nullable PageTarget scope, PageOutline.Detail detail) {
        var reader = new OutlineReader(detail, access.mask());
        TargetFinder.Parts<List<OutlineRow>> parts =
                new TargetFinder(access).readEach(scope, part -> reader.rows(part, 0));
        access.page().refs().removeIf(PageElement::gone);
        reader.omissions.addAll(parts.omissions());
        return new PageOutline(
                parts.read().stream().flatMap(List::stream).toList(),
                List.copyOf(reader.omissions),
                reader.cutTexts,
                List.copyOf(reader.documents));
    }

    private List<OutlineRow> rows(DocumentRead part, int depth) {
        PageAccess access = part.access();
        part.document().findListeners(access.deadline());
        JsonNode answer = part.ask("outline", detail.name().toLowerCase(Locale.ROOT));
        documents.add(part.document());
        omissions.addAll(PartialContent.ofRead(answer, mask));
        String prefix = Integer.toHexString(System.identityHashCode(part.document())) + ":";
        var rows = new ArrayList<OutlineRow>();
        for (JsonNode node : answer.path("rows")) {
            PageElement element = part.element(node.path("id"));
            String ref = refOf(node, part);
            String id = prefix + element.id() + "." + node.path("run").asInt(0);
            int level = depth + node.path("depth").asInt();
            String role = node.path("role").asString();
            if (detail == PageOutline.Detail.FULL && role.equals("text")) {
                addPieces(id, level, mask.apply(node.path("name").asString("")), facts(id, node, null), rows);
                continue;
            }
            Optional<List<OutlineRow>> inner =
                    node.has("frame") ? part.inside(element, shown -> rows(shown, level + 1)) : Optional.of(List.of());
            String text = text(id, node, ref, part) + (inner.isEmpty() ? " [unreadable]" : "");
            rows.add(new OutlineRow(id, level, text, PROMINENT.contains(role)));
            inner.ifPresent(rows::addAll);
        }
        return rows;
    }

    private static void addPieces(String id, int level, String text, String facts, List<OutlineRow> rows) {
        // An excerpt ends with a whole line where it can, and here each word is a line.
        String words = text.replace(' ', '\n');
        while (!words.isEmpty()) {
            String piece = TextExcerpt.of(words, 0, PIECE_CHARS).body();
            words = words.substring(piece.length());
            String shown = "text " + Texts.quote(piece.replace('\n', ' ').stripTrailing());
            rows.add(new OutlineRow(id + "." + words.length(), level, shown + facts, false));
        }
    }

    private String text(String id, JsonNode node, @Nullable String ref, DocumentRead part) {
        String role = node.path("role").asString();
        var text = new StringBuilder(role);
        String name = node.path("name").asString("");
        if (!name.isEmpty()) {
            text.append(' ').append(quoted(id, name, PROSE.contains(role) ? PROSE_CHARS : NAME_CHARS));
        }
        return text + facts(id, node, ref) + cells(id, node.path("cells"), part);
    }

    private String cells(String id, JsonNode cells, DocumentRead part) {
        return cells.isEmpty()
                ? ""
                : cells.valueStream()
                        .map(cell -> quoted(id, cell.path("name").asString(""), NAME_CHARS)
                                + facts(id, cell, refOf(cell, part)))
                        .collect(Collectors.joining(" | ", " ", ""));
    }

    private static @Nullable String refOf(JsonNode node, DocumentRead part) {
        return node.has("ref") ? part.access().page().refs().of(part.element(node.path("id"))) : null;
    }

    private String facts(String id, JsonNode node, @Nullable String ref) {
        var text = new StringBuilder();
        if (ref != null) {
            text.append(" [ref=").append(ref).append(']');
        }
        for (String key : List.of("level", "rows")) {
            if (node.has(key)) {
                text.append(" [")
                        .append(key)
                        .append('=')
                        .append(node.path(key).asLong(0))
                        .append(']');
            }
        }
        if (node.has("checked")) {
            text.append(node.path("checked").asString().equals("mixed") ? " [checked=mixed]" : " [checked]");
        }
        if (node.has("sort")) {
            text.append(node.path("sort").asString().equals("ascending") ? " [sort=ascending]" : " [sort=descending]");
        }
        for (String flag : FLAGS) {
            if (node.path(flag).asBoolean(false)) {
                text.append(" [").append(flag).append(']');
            }
        }
        for (String key : List.of("value", "href", "placeholder", "hint")) {
            if (node.has(key)) {
                String whole = node.path(key).asString();
                String shown = key.equals("value")
                        ? quoted(id, whole, VALUE_CHARS)
                        : mask.quote(whole, key.equals("href") ? PROSE_CHARS : VALUE_CHARS);
                text.append(" [").append(key).append('=').append(shown).append(']');
            }
        }
        return text.toString();
    }

    private String quoted(String id, String text, int most) {
        String masked = mask.apply(text);
        String shown = Texts.cut(masked, most);
        if (!shown.equals(masked)) {
            cutTexts.merge(id, masked, (first, second) -> first + " " + second);
        }
        return Texts.quote(shown);
    }
}
