package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.text.Omission;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page's content as text, followed by that of its frames. Secrets in it are masked. */
public record PageContent(String text, List<Omission> omissions) {
    public static PageContent of(PageAccess access, @Nullable PageTarget scope, String format) {
        var unreadable = new HashSet<PageElement>();
        List<String> parts = new TargetFinder(access)
                .readEach(scope, (document, frame, roots) -> read(access, document, frame, roots, format, unreadable));
        return new PageContent(
                access.mask().apply(String.join("\n\n", parts)), TargetFinder.unreadFrames(unreadable.size()));
    }

    /** Has the mask learn what the page's password fields hold, before something that could show it. */
    public static void hidePasswords(PageAccess access) {
        access.unlessLeaving(limit -> access.document().ask(limit, "passwords"))
                .ifPresent(values -> values.forEach(value -> access.mask().hidePassword(value.asString(""))));
    }

    private static String read(
            PageAccess access,
            FrameDocument document,
            @Nullable PageElement frame,
            @Nullable List<PageElement> roots,
            String format,
            Set<PageElement> unreadable) {
        List<Integer> scope =
                roots == null ? null : roots.stream().map(PageElement::id).toList();
        JsonNode content = document.ask(access.deadline(), "read", scope, format);
        var text = new StringBuilder(content.path("text").asString(""));
        for (JsonNode id : content.path("frames")) {
            var child = new PageElement(document, id.asInt(), frame);
            String inner = new TargetFinder(access)
                    .inside(child, (brief, shown) -> read(brief, shown, child, null, format, unreadable))
                    .orElseGet(() -> {
                        unreadable.add(child);
                        return "(unreadable)";
                    });
            if (!inner.isBlank()) {
                text.append("\n\n[frame]\n").append(inner);
            }
        }
        return text.toString().strip();
    }
}
