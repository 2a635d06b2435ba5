package dev.deskhand.desktop.selector;

import dev.deskhand.ui.tree.Element;
import java.util.Locale;
import java.util.function.Predicate;

/** A condition in square brackets on an element's name, value or description. */
record SelectorFilter(Attribute attribute, Operator operator, String wanted) implements Predicate<Element> {
    /** The attributes that hold text. */
    enum Attribute {
        NAME,
        VALUE,
        DESCRIPTION
    }

    /** How text is compared. Only {@link #EQUALS} minds the case. */
    enum Operator {
        EQUALS("="),
        CONTAINS("*="),
        STARTS("^="),
        ENDS("$=");

        final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }
    }

    @Override
    public boolean test(Element element) {
        // An empty field has a value; an empty name is no name.
        String actual = switch (attribute) {
            case NAME -> element.name().isEmpty() ? null : element.name();
            case VALUE -> element.value();
            case DESCRIPTION -> element.description().isEmpty() ? null : element.description();
        };
        return actual != null
                && switch (operator) {
                    case EQUALS -> actual.equals(wanted);
                    case CONTAINS -> fold(actual).contains(fold(wanted));
                    case STARTS -> fold(actual).startsWith(fold(wanted));
                    case ENDS -> fold(actual).endsWith(fold(wanted));
                };
    }

    // Upper case, since the lower case of a Greek sigma depends on where it stands.
    private static String fold(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
