package dev.deskhand.desktop.selector;

import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One condition in square brackets. */
sealed interface SelectorFilter {
    boolean accepts(Element element);

    default boolean readsValue() {
        return this instanceof Text text && text.attribute == Attribute.VALUE;
    }

    default Optional<String> soughtName() {
        return this instanceof Text text && text.attribute == Attribute.NAME
                ? Optional.of(text.wanted)
                : Optional.empty();
    }

    /** The attributes that hold text. */
    enum Attribute {
        NAME,
        VALUE,
        DESCRIPTION;

        /** Null when the element has none. An empty field has a value; an empty name is no name. */
        @Nullable
        String of(Element element) {
            return switch (this) {
                case NAME -> element.name().isEmpty() ? null : element.name();
                case VALUE -> element.value();
                case DESCRIPTION -> element.description().isEmpty() ? null : element.description();
            };
        }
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

    record Text(Attribute attribute, Operator operator, String wanted) implements SelectorFilter {
        @Override
        public boolean accepts(Element element) {
            String actual = attribute.of(element);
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

    record HasRole(ElementRole role) implements SelectorFilter {
        @Override
        public boolean accepts(Element element) {
            return element.role() == role;
        }
    }

    record Flag(ElementState state, boolean wanted) implements SelectorFilter {
        @Override
        public boolean accepts(Element element) {
            return element.is(state) == wanted;
        }
    }

    /** Wants {@code on}, {@code off} or {@code mixed} of an element that can be checked. */
    record Checked(String wanted) implements SelectorFilter {
        @Override
        public boolean accepts(Element element) {
            return element.is(ElementState.CHECKABLE)
                    && wanted.equals(
                            element.is(ElementState.MIXED) ? "mixed" : element.is(ElementState.CHECKED) ? "on" : "off");
        }
    }
}
