package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

    boolean isByRef() {
        return Set.of("invoke", "set_value", "toggle", "select").contains(action);
    }

    /** Fails unless the fields that concern refs go together. */
    ActRequest checked() {
        if (!isByRef()) {
            if (ref != null) {
                throw Failure.invalid(
                        "ref goes only with invoke, set_value, toggle and select",
                        "use one of those, or leave ref out");
            }
        } else if (ref == null || ref.isEmpty()) {
            throw Failure.invalid(action + " needs a ref", "get one from computer::observe or computer::find");
        } else if (Stream.of(x, y, toX, toY, scrollX, scrollY, button, keys).anyMatch(Objects::nonNull)) {
            throw Failure.invalid("an action by ref takes no coordinates, button, keys or scrolling", "leave them out");
        } else if (action.equals("set_value") != (text != null)) {
            throw Failure.invalid(
                    "text goes with set_value, and with no other action by ref",
                    text == null ? "give text" : "leave it out");
        }
        return this;
    }

    /** Leaves out the text. */
    @Override
    public String toString() {
        return action;
    }
}
