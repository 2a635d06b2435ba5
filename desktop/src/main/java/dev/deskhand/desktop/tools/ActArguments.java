package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.PointerPress;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.ui.keys.KeyChord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code computer_act}, and which of them go together. */
record ActArguments(
        @Arg ElementAction action,
        @Arg(min = 0, max = 100) @Nullable String ref,
        @Arg(value = "Must match one", min = 0) @Nullable String selector,

        @Arg(
                value = "For set_value: text, number, option, on or off. For select_text: the phrase",
                max = ElementActor.MOST_TEXT,
                verbatim = true)
        @Nullable
        String text,

        @Arg(value = "For menu, as [\"File\", \"Save As\"]; with an element, in its context menu", max = 10) @Nullable
        List<String> path,

        @Arg(value = "Spreadsheet cells to select or set, as A1:C9", min = 0, max = 40) @Nullable
        String range,

        @Arg(value = "Of the phrase", min = 1) @Nullable Integer occurrence,
        @Arg(value = "Keep the selection", orElse = "false") boolean add,
        @Arg(orElse = "left") Gesture.Button button,
        @Arg(min = 1, max = 3, orElse = "1") int clicks,
        @Arg(value = "Held keys", max = 4, orElse = "[]") List<String> modifiers,
        @Inline ScopeArguments within,
        @Inline ActionArguments acting) {
    ActArguments {
        boolean findsItsOwn = action == ElementAction.MENU || action == ElementAction.SELECT_TEXT || range != null;
        if ((ref != null && selector != null) || (ref == null && selector == null && !findsItsOwn)) {
            throw Failure.invalid(
                    "exactly one of ref and selector is needed",
                    "take a ref from computer_observe, or write a selector like button[name='OK']");
        } else if ((action == ElementAction.SET_VALUE || action == ElementAction.SELECT_TEXT) != (text != null)) {
            throw Failure.invalid(
                    "text goes with set_value and select_text, and with no other action",
                    text == null ? "give text; \"\" empties a field" : "leave text out, or use set_value");
        } else if (action == ElementAction.SELECT_TEXT && "".equals(text)) {
            throw Failure.invalid("text is empty", "give the phrase to select");
        } else if (action == ElementAction.MENU
                && (path == null || path.isEmpty() || path.stream().anyMatch(String::isBlank))) {
            throw Failure.invalid("menu needs a path of names", "write it like [\"File\", \"Save As\"]");
        }
        only(action, ElementAction.MENU, "path", path != null && !path.isEmpty());
        only(action, ElementAction.SELECT, "range", range != null && action != ElementAction.SET_VALUE);
        only(action, ElementAction.SELECT_TEXT, "occurrence", occurrence != null);
        only(action, ElementAction.SELECT, "add", add);
        only(
                action,
                ElementAction.CLICK,
                "button, clicks or modifiers",
                button != Gesture.Button.LEFT || clicks != 1 || !modifiers.isEmpty());
        if (add && range != null) {
            throw Failure.invalid("a range cannot be added to a selection", "leave add out");
        }
    }

    PointerPress press() {
        return new PointerPress(button, clicks, KeyChord.modifiers(modifiers));
    }

    private static void only(ElementAction action, ElementAction taker, String argument, boolean given) {
        if (given && action != taker) {
            throw Failure.invalid(action + " takes no " + argument, "leave that out, or use action " + taker);
        }
    }
}
