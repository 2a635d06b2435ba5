package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.ElementText;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What the text of a {@code set_value} means for each kind of element. No message here repeats that text. */
final class ElementValues {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?");

    /** A currency's sign, a number and a unit. */
    private static final Pattern QUANTITY =
            Pattern.compile("(\\p{Sc}?) ?([-+−]?[.,]?\\d[\\d.,]{0,40}(?:[eE][-+]?\\d{1,3})?)(\\D{0,12})");

    private ElementValues() {}

    static boolean isOn(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "on", "true", "checked" -> true;
            case "off", "false", "unchecked" -> false;
            default ->
                throw Failure.invalid(
                        "this element is checked or not", "give text \"on\" or \"off\", or use action toggle");
        };
    }

    /** A rich editor gives a mark in place of each of its paragraphs, and their text is in its children. */
    static Optional<String> textOf(ElementTree field) {
        Element element = field.root();
        if (element.value() == null || !element.value().contains(Element.CHILD_MARK)) {
            return Optional.ofNullable(element.value());
        }
        return Optional.of(ElementText.of(element).text())
                .filter(text -> field.cuts().isEmpty() && field.offscreen() == 0 && !text.isEmpty());
    }

    static boolean holds(Element element, String value, String text) {
        if (element.is(ElementState.PASSWORD)) {
            return Texts.length(value) == Texts.length(text)
                    || value.length() == text.length()
                    || Texts.length(value) == text.length();
        }
        return oneKindOfLineEnd(value).equals(oneKindOfLineEnd(text))
                // A page number may be shown as "5 / 8".
                || (element.role().isRange() && value.matches(Pattern.quote(text) + " \\D.*"))
                || ((element.role().isRange() || (hasUnit(value) && !hasUnit(text))) && sameQuantity(value, text));
    }

    /** Completes a sentence about an element that did not take the text. */
    static String difference(Element element, String value, String text) {
        if (element.role().isRange()) {
            return "holds another number, as its range or step may demand";
        }
        return "holds other text (" + Texts.length(value) + " characters for the " + Texts.length(text)
                + " given), so the program limited, reformatted or refused it";
    }

    /** Whether both are the same number, as "1.5" and "1,50 cm" are. A unit counts only if the text has one. */
    static boolean sameQuantity(String value, String text) {
        Matcher shown = QUANTITY.matcher(value.strip());
        Matcher wanted = QUANTITY.matcher(text.strip());
        if (!shown.matches() || !wanted.matches() || isInOtherUnit(value, text)) {
            return false;
        }
        return readings(wanted.group(2))
                .anyMatch(number -> readings(shown.group(2))
                        .anyMatch(other -> Math.abs(other - number) <= 1e-6 * Math.abs(number)));
    }

    /** A comma may be a decimal point, or may group thousands. */
    private static DoubleStream readings(String written) {
        String digits = written.replace('−', '-');
        return Stream.of(digits.replace(',', '.'), digits.replaceAll(",(?=\\d{3}(?!\\d))", ""))
                .filter(form -> NUMBER.matcher(form).matches())
                .mapToDouble(Double::parseDouble);
    }

    static boolean isInOtherUnit(String value, String text) {
        return !unitOf(text).isEmpty()
                && !unitOf(value).isEmpty()
                && !unitOf(text).equalsIgnoreCase(unitOf(value));
    }

    static boolean hasUnit(String text) {
        return !unitOf(text).isEmpty();
    }

    private static String unitOf(String text) {
        Matcher quantity = QUANTITY.matcher(text.strip());
        return quantity.matches()
                ? (quantity.group(1) + quantity.group(3)).strip().replace('″', '"')
                : "";
    }

    private static String oneKindOfLineEnd(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }
}
