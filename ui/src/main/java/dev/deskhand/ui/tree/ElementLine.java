package dev.deskhand.ui.tree;

import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How one element is printed. Whatever a program wrote is quoted, so it cannot pass for another line. */
public final class ElementLine {
    public static final int NAME_CHARS = 512;
    public static final int VALUE_CHARS = 2048;
    private static final int ANCESTORS = 3;
    private static final int DESCRIPTION_CHARS = 120;
    private static final Pattern SENTENCE_END = Pattern.compile("\\R|(?<=[.!?])\\s");

    private ElementLine() {}

    /** The role and name, as in {@code button "Save"}. */
    public static String label(Element element) {
        return element.name().isEmpty()
                ? element.role().toString()
                : element.role() + " " + Texts.quote(element.name(), NAME_CHARS);
    }

    /** The whole line, as in {@code [ref=e1k2] check_box "Pinned" (disabled, checked)}. */
    public static String of(String ref, Element element) {
        return withRef(ref, unreferenced(element, true));
    }

    /** As in {@code [ref=e1k2] button "Save"}. */
    public static String withRef(String ref, String text) {
        return "[ref=" + ref + "] " + text;
    }

    /** The nearest of some ancestors that have a name, to follow a line that is not indented under them. */
    public static String within(List<Element> ancestors, int nameChars) {
        return ancestors.stream()
                .filter(ancestor -> !ancestor.name().isEmpty())
                .limit(ANCESTORS)
                .map(ancestor -> " ← " + ancestor.role() + " " + Texts.quote(ancestor.name(), nameChars))
                .collect(Collectors.joining());
    }

    /** Whether its line leaves out the end of its name or value. */
    public static boolean isCut(Element element) {
        return Texts.length(element.name()) > NAME_CHARS
                || (element.value() != null && Texts.length(element.value()) > VALUE_CHARS);
    }

    /** The whole line but for the ref. */
    public static String unreferenced(Element element, boolean sayHidden) {
        var line = new StringBuilder(label(element));
        if (element.name().isEmpty() && !element.description().isBlank()) {
            String sentence = SENTENCE_END.split(element.description().strip(), 2)[0];
            line.append(" description=").append(Texts.quote(sentence, DESCRIPTION_CHARS));
        }
        String value = element.value();
        if (value != null && !value.isEmpty() && !element.isNamedByItsText() && element.role() != ElementRole.IMAGE) {
            line.append(" value=").append(Texts.quote(value, VALUE_CHARS));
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
            flags.add(element.checkedness());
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
