package dev.deskhand.desktop.selector;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes selectors, for finding elements again in another run of their program. */
public final class SelectorWriter {
    private static final String VISIBLE = "[visible='true']";

    private SelectorWriter() {}

    /** The plainest selector that matches the element alone. It counts among like elements only as a last resort. */
    public static String of(Element element, Element root) {
        String own = step(element);
        List<Selector.Match> alike = Selector.parse(own).matches(root);
        List<Element> ancestors = alike.stream()
                .filter(match -> match.element().id().equals(element.id()))
                .findFirst()
                .orElseThrow(
                        () -> new Failure(Code.STALE_REF, element + " is not in its program's tree", "read it again"))
                .ancestors();
        var candidates = new ArrayList<>(List.of(own));
        ancestors.stream()
                .filter(above -> !above.name().isEmpty())
                .forEach(above -> candidates.add(step(above) + " " + own));
        if (element.is(ElementState.VISIBLE)) {
            List.copyOf(candidates).forEach(candidate -> candidates.add(candidate + VISIBLE));
        }
        return candidates.stream()
                .filter(candidate -> idsOf(candidate, root).equals(List.of(element.id())))
                .findFirst()
                .orElseGet(() -> own + ":nth(" + (idsOf(own, root).indexOf(element.id()) + 1) + ")");
    }

    /** Whether a selector of ours goes by position, and so could come to mean a neighbour. */
    public static boolean counts(String selector) {
        return selector.endsWith(")");
    }

    /** A selector for a message or window that has appeared. Text with digits is passed over: it is often a time or a count. */
    public static Optional<String> ofNews(Element before, Element after) {
        Set<String> known = before.stream()
                .filter(old -> old.is(ElementState.VISIBLE))
                .map(Element::name)
                .collect(Collectors.toSet());
        Set<String> fleeting = after.stream()
                .filter(element -> element.role() == ElementRole.TOOLTIP)
                .flatMap(Element::stream)
                .map(Element::id)
                .collect(Collectors.toSet());
        return after.stream()
                .filter(element -> !fleeting.contains(element.id()))
                .filter(element -> tellsOutcome(element.role()) && element.is(ElementState.VISIBLE))
                .filter(element -> !element.name().isBlank() && !known.contains(element.name()))
                .filter(element -> element.name().chars().noneMatch(Character::isDigit))
                .map(SelectorWriter::step)
                .filter(step -> step.endsWith("]"))
                .findFirst()
                .map(step -> step + VISIBLE);
    }

    private static boolean tellsOutcome(ElementRole role) {
        return role.isWindow()
                || role == ElementRole.STATUS
                || role == ElementRole.HEADING
                || role == ElementRole.STATIC_TEXT;
    }

    private static List<String> idsOf(String selector, Element root) {
        return Selector.parse(selector).matches(root).stream()
                .map(match -> match.element().id())
                .toList();
    }

    private static String step(Element element) {
        return element.role()
                + (element.name().isEmpty()
                        ? filter("description", element.description())
                        : filter("name", element.name()));
    }

    private static String filter(String attribute, String text) {
        String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
        return text.isEmpty() ? "" : "[" + attribute + "=" + quote + text.replace(quote, quote + quote) + quote + "]";
    }
}
