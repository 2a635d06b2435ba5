package dev.deskhand.ui.tree;

import dev.deskhand.core.text.Texts;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** How one element is printed. Whatever a program wrote is quoted, so it cannot pass for another line. */
public final class ElementLine {
    public static final int NAME_CHARS = 512;
    public static final int VALUE_CHARS = 2048;
    private static final int DESCRIPTION_CHARS = 120;
    private static final Pattern SENTENCE_END = Pattern.compile("\\R|(?<=[.!?])\\s");

    private ElementLine() {}

    /** The role and name, as in {@code button "Save"}. */
    public static String label(Element element) {
        return element.name().isEmpty()
                ? element.role().toString()
                : element.role() + " " + Texts.quote(Texts.cut(element.name(), NAME_CHARS));
    }

    /** The whole line, as in {@code [ref=e1k2] check_box "Pinned" (disabled, checked)}. */
    public static String of(String ref, Element element) {
        return of(ref, element, true);
    }

    static String of(String ref, Element element, boolean sayHidden) {
        var line = new StringBuilder("[ref=").append(ref).append("] ").append(label(element));
        if (element.name().isEmpty() && !element.description().isBlank()) {
            String sentence = SENTENCE_END.split(element.description().strip(), 2)[0];
            line.append(" description=").append(Texts.quote(Texts.cut(sentence, DESCRIPTION_CHARS)));
        }
        String value = element.value();
        if (value != null && !value.isEmpty() && !value.equals(element.name()) && element.role() != ElementRole.IMAGE) {
            line.append(" value=").append(Texts.quote(Texts.cut(value, VALUE_CHARS)));
        }
        return line.append(flags(element, sayHidden)).toString();
    }

    private static String flags(Element element, boolean sayHidden) {
        var flags = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (!element.is(ElementState.ENABLED)) {
            flags.add("disabled");
        }
        if (sayHidden && !element.is(ElementState.VISIBLE)) {
            flags.add("hidden");
        }
        if (element.is(ElementState.FOCUSED)) {
            flags.add("focused");
        }
        if (element.is(ElementState.FILLED)) {
            flags.add("set");
        }
        if (element.is(ElementState.CHECKABLE)) {
            flags.add(
                    element.is(ElementState.MIXED)
                            ? "mixed"
                            : element.is(ElementState.CHECKED) ? "checked" : "unchecked");
        }
        if (element.is(ElementState.SELECTED)) {
            flags.add("selected");
        }
        if (element.is(ElementState.EXPANDED)) {
            flags.add("expanded");
        }
        return flags.toString();
    }
}
