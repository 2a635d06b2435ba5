package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.Document;
import dev.deskhand.browser.session.Element;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page's content as text, followed by that of its frames. */
public final class Content {
    private Content() {}

    public static String of(Visit visit, @Nullable Target scope, String format) {
        List<String> parts = new Finder(visit)
                .readEach(scope, (document, frame, roots) -> read(visit, document, frame, roots, format));
        return visit.mask().apply(String.join("\n\n", parts));
    }

    /** Has the mask learn what the page's password fields hold, before something that could show it. */
    public static void hidePasswords(Visit visit) {
        visit.unlessLeaving(limit -> visit.document().ask(limit, "passwords"))
                .ifPresent(values -> values.forEach(value -> visit.mask().hidePassword(value.asString(""))));
    }

    private static String read(
            Visit visit, Document document, @Nullable Element frame, @Nullable List<Element> roots, String format) {
        List<Integer> scope =
                roots == null ? null : roots.stream().map(Element::id).toList();
        JsonNode content = document.ask(visit.deadline(), "read", scope, format);
        var text = new StringBuilder(content.path("text").asString(""));
        for (JsonNode id : content.path("frames")) {
            var child = new Element(document, id.asInt(), frame);
            String inner = new Finder(visit)
                    .inside(child, (brief, shown) -> read(brief, shown, child, null, format))
                    .orElse("(unreadable)");
            if (!inner.isBlank()) {
                text.append("\n\n[frame]\n").append(inner);
            }
        }
        return text.toString().strip();
    }
}
