package dev.deskhand.iii.function;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.desktop.driver.Elements;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request of {@code computer::act}. */
record ActRequest(
        @Inline SessionRequest of,

        @Arg(
                value =
                        "click, right_click, double_click, move, drag, scroll, type, press, hotkey; by ref: invoke, set_value, toggle, select",
                verbatim = true)
        String action,

        @Arg("In a screenshot's pixels") @Nullable Long x,
        @Arg @Nullable Long y,
        @Arg("Where a drag ends") @Nullable Long toX,
        @Arg @Nullable Long toY,
        @Arg("Notches; positive is right") @Nullable Long scrollX,

        @Arg("Notches; positive is down; default 3") @Nullable
        Long scrollY,

        @Arg(value = "For drag: left, right or middle", verbatim = true) @Nullable
        String button,

        @Arg(value = "For type and set_value", verbatim = true) @Nullable
        String text,

        @Arg(value = "From computer::observe or computer::find", verbatim = true) @Nullable
        String ref,

        @Arg(value = "One chord, like [\"ctrl\",\"c\"]", verbatim = true) @Nullable
        List<String> keys) {

    /** What it asks of an element, unless it is for the pointer or the keys. */
    Optional<Elements.Verb> verb() {
        return Stream.of(Elements.Verb.INVOKE, Elements.Verb.SET_VALUE, Elements.Verb.TOGGLE, Elements.Verb.SELECT)
                .filter(verb -> verb.name().toLowerCase(Locale.ROOT).equals(action))
                .findFirst();
    }

    /** The tool whose policy it falls under. */
    String tool() {
        return switch (action) {
            case "click", "left_click", "right_click", "double_click" -> "computer_click";
            case "move", "move_cursor" -> "computer_move";
            case "drag", "scroll", "type" -> "computer_" + action;
            case "press", "hotkey", "key" -> "computer_key";
            default -> "computer_act";
        };
    }

    /** Leaves out the text. */
    @Override
    public String toString() {
        return action;
    }
}
