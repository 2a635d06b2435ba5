package dev.deskhand.browser.page;

import dev.deskhand.core.text.Omission;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page's content as text, followed by that of its frames. Secrets in it are masked. */
public record PageContent(String text, List<Omission> omissions) {
    public static PageContent of(
            PageAccess access, @Nullable PageTarget scope, String format, @Nullable RowRange rows) {
        var omissions = new LinkedHashSet<Omission>();
        Map<String, Object> how = rows == null
                ? Map.of("format", format)
                : Map.of("format", format, "rows", Map.of("first", rows.first(), "last", rows.last()));
        TargetFinder.Parts<String> parts = new TargetFinder(access).readEach(scope, part -> read(part, how, omissions));
        omissions.addAll(parts.omissions());
        return new PageContent(access.mask().apply(String.join("\n\n", parts.read())), List.copyOf(omissions));
    }

    /** Has the mask learn what the page's password fields hold, before something that could show it. */
    public static void hidePasswords(PageAccess access) {
        access.unlessLeaving(limit -> access.document().ask(limit, "passwords"))
                .ifPresent(values -> values.forEach(value -> access.mask().hidePassword(value.asString(""))));
    }

    private static String read(DocumentRead part, Map<String, Object> how, Set<Omission> omissions) {
        JsonNode content = part.ask("read", how);
        omissions.addAll(PartialContent.ofRead(content, part.access().mask()));
        var text = new StringBuilder(content.path("text").asString(""));
        for (JsonNode id : content.path("frames")) {
            String inner = part.inside(part.element(id), shown -> read(shown, how, omissions))
                    .orElse("(unreadable)");
            if (!inner.isBlank()) {
                text.append("\n\n[frame]\n").append(inner);
            }
        }
        return text.toString().strip();
    }
}
