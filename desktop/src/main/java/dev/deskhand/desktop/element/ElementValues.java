package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the text of a {@code set_value} means for each kind of element. No message here repeats that text. */
final class ElementValues {
    private static final int MOST_OPTIONS = 20;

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

    /** The one option of a combo box that has this name. */
    static Element option(LiveElement box, String name) {
        TreeQuery inside =
                TreeQuery.of(new ElementScope.Under(box.element().id())).withOffscreen(true);
        List<Element> options = box.reader.read(inside, box.deadline).root().stream()
                .filter(element -> element.role() == ElementRole.MENU_ITEM
                        || element.role().isItem())
                .toList();
        List<Element> named =
                options.stream().filter(option -> option.name().equals(name)).toList();
        if (named.size() == 1) {
            return named.getFirst();
        } else if (options.isEmpty()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    box.label() + " exposes no options while it is closed",
                    "open it with action click and observe: changes");
        }
        throw new Failure(
                named.isEmpty() ? Code.ELEMENT_NOT_FOUND : Code.AMBIGUOUS_TARGET,
                box.label() + " has " + named.size() + " options of that name",
                "choose among "
                        + options.stream()
                                .limit(MOST_OPTIONS)
                                .map(option -> Texts.quote(option.name(), 60))
                                .collect(Collectors.joining(", "))
                        + (options.size() > MOST_OPTIONS ? " and more" : ""));
    }

    /** A rich editor gives U+FFFC in place of each of its paragraphs. */
    static boolean isReadable(Element element) {
        return element.value() != null && element.value().indexOf('\uFFFC') < 0;
    }

    static boolean holds(Element element, String text) {
        String value = element.value();
        if (value == null) {
            return false;
        } else if (element.is(ElementState.PASSWORD)) {
            return Texts.length(value) == Texts.length(text)
                    || value.length() == text.length()
                    || Texts.length(value) == text.length();
        }
        return oneKindOfLineEnd(value).equals(oneKindOfLineEnd(text))
                || (element.role().isRange() && sameNumber(value, text));
    }

    /** Completes a sentence about an element that did not take the text. */
    static String difference(Element element, String text) {
        String value = element.value() == null ? "" : element.value();
        if (element.role().isRange()) {
            return "holds another number, as its range or step may demand";
        }
        return "holds other text (" + Texts.length(value) + " characters for the " + Texts.length(text)
                + " given), so the program limited, reformatted or refused it";
    }

    private static String oneKindOfLineEnd(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    private static boolean sameNumber(String value, String text) {
        try {
            double wanted = Double.parseDouble(text);
            return Math.abs(Double.parseDouble(value.replace(',', '.')) - wanted) <= 1e-6 * Math.abs(wanted);
        } catch (NumberFormatException _) {
            return false;
        }
    }
}
