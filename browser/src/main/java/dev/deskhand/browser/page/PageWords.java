package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageInput.Button;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Selects some words of an element's text, and reads the selection back. */
public record PageWords(PageAccess access) {
    public void select(PageTarget target, String words) {
        select(target, new TargetFinder(access).use(target, element -> element), words);
    }

    void select(PageTarget target, PageElement element, String words) {
        JsonNode found = access.ask(element, "selectWords", words, namedBy(target));
        int times = found.path("times").asInt();
        if (times == 0) {
            throw new Failure(
                    Code.ELEMENT_NOT_FOUND, target + " does not show those words", "see its text with browse_read");
        } else if (times > 1) {
            throw repeated(target, times);
        }
        if (found.has("byPointer")) {
            var pointer = new PagePointer(access);
            PageInput.Move start = pointer.edgeOfWords(target, element, "start");
            PageInput.Move end = pointer.edgeOfWords(target, element, "end");
            var pause = new PageInput.Pause(0);
            access.deliver(
                    List.of(
                            start,
                            new PageInput.Down(Button.LEFT, 1),
                            pause,
                            end,
                            new PageInput.Pause(40),
                            new PageInput.Up(Button.LEFT, 1)),
                    element.document());
        }
        Predicate<JsonNode> right = now -> folded(now.asString("")).equals(folded(words));
        boolean wrong = FieldKeyboard.awaiting(
                        access,
                        Duration.ofMillis(500),
                        () -> access.askDocument(element.document(), "selectedWords"),
                        right)
                .filter(right)
                .isEmpty();
        if (wrong) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the page did not let just those words of " + target + " be selected",
                    "see the selection with browse_screenshot");
        }
    }

    /** The words of a target that names an element by its text; else empty. */
    public static String namedBy(PageTarget target) {
        return target.kind().endsWith("text") ? target.text() : "";
    }

    static Failure repeated(PageTarget target, int times) {
        return new Failure(
                        Code.AMBIGUOUS_TARGET,
                        "those words stand " + times + " times in the text of " + target,
                        "make the target a longer phrase around the ones that you mean")
                .with("matches", times);
    }

    private static String folded(String text) {
        return text.replaceAll("[\\s\\u00a0]+", "").toLowerCase(Locale.ROOT);
    }
}
