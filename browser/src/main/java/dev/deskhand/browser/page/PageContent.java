package dev.deskhand.browser.page;

import dev.deskhand.core.text.Omission;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A page's content as text, followed by that of its frames. Secrets in it are masked. */
public record PageContent(String text, List<Omission> omissions) {
    public static PageContent of(PageAccess access, @Nullable PageTarget scope, String format) {
        TargetFinder.Parts<String> parts = new TargetFinder(access).readEach(scope, part -> read(part, format));
        return new PageContent(access.mask().apply(String.join("\n\n", parts.read())), parts.omissions());
    }

    /** Has the mask learn what the page's password fields hold, before something that could show it. */
    public static void hidePasswords(PageAccess access) {
        access.unlessLeaving(limit -> access.document().ask(limit, "passwords"))
                .ifPresent(values -> values.forEach(value -> access.mask().hidePassword(value.asString(""))));
    }

    private static String read(DocumentRead part, String format) {
        JsonNode content = part.ask("read", format);
        var text = new StringBuilder(content.path("text").asString(""));
        for (JsonNode id : content.path("frames")) {
            String inner =
                    part.inside(part.element(id), shown -> read(shown, format)).orElse("(unreadable)");
            if (!inner.isBlank()) {
                text.append("\n\n[frame]\n").append(inner);
            }
        }
        return text.toString().strip();
    }
}
