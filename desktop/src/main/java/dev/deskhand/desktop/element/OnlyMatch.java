package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader.Found;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one element that a selector means. What is on screen beats what is not, the window in use beats the others, and a
 * control beats its label.
 *
 * @param whole whether all of the tree could be searched
 */
public record OnlyMatch(Element element, boolean whole) {
    /** So that a step may name an element that the step before it has only just asked for. */
    private static final Duration APPEARING = Duration.ofSeconds(2);

    private static final int MOST_CANDIDATES = 5;

    private static final List<Predicate<Match>> PREFERENCES = List.of(
            match -> match.element().is(ElementState.VISIBLE),
            match -> isInWindow(match, ElementState.MODAL),
            match -> match.ancestors().stream()
                    .anyMatch(above -> MenuEntries.isEntry(above) && above.is(ElementState.VISIBLE)),
            match -> isInWindow(match, ElementState.ACTIVE),
            match -> match.element().role() != ElementRole.STATIC_TEXT);

    /** Fails unless there is exactly one. */
    public static OnlyMatch of(ElementReader reader, Selector selector, ScopeArguments within, Deadline deadline) {
        ElementRefs refs = reader.refs();
        Deadline half = deadline.within(deadline.remaining().dividedBy(2));
        // What is on screen is quicker to read, but positions are counted in the whole tree.
        if (!selector.counts()) {
            Found shown = reader.find(within.query(false, refs, half), selector, Duration.ZERO, deadline);
            List<Match> best = preferred(shown.matches());
            if (best.size() == 1
                    && best.getFirst().element().is(ElementState.VISIBLE)
                    && shown.tree().cuts().isEmpty()) {
                return new OnlyMatch(best.getFirst().element(), true);
            }
        }
        TreeQuery query = within.query(true, refs, half);
        Deadline patience = deadline.within(deadline.remaining().dividedBy(3)).within(APPEARING);
        Found found = reader.find(query, selector, patience.remaining(), deadline);
        List<Match> matches = preferred(found.matches());
        if (matches.isEmpty()) {
            String cuts = Stream.concat(
                            TreeText.cuts(found.tree(), query).stream(), UnexposedParts.in(found.tree()).stream())
                    .map(note -> " " + note)
                    .collect(Collectors.joining());
            String near = TreeText.nearMisses(selector, found, refs);
            throw new Failure(
                    Code.ELEMENT_NOT_FOUND,
                    "nothing matches in " + Texts.quote(found.tree().app(), 60) + cuts,
                    near.isEmpty() ? "see what is there with computer_observe" : "nearest are " + near);
        } else if (matches.size() > 1) {
            String lines = matches.stream()
                    .limit(MOST_CANDIDATES)
                    .map(match -> TreeText.line(match, refs))
                    .collect(Collectors.joining(" | "));
            throw new Failure(
                            Code.AMBIGUOUS_TARGET,
                            matches.size() + " elements match: " + lines,
                            "give one's ref, or narrow the selector with a role, an ancestor or :nth(n)")
                    .with("matches", matches.size());
        }
        return new OnlyMatch(matches.getFirst().element(), found.tree().cuts().isEmpty());
    }

    /** The matches that no other beats. */
    public static List<Match> preferred(List<Match> matches) {
        List<Match> left = matches;
        for (Predicate<Match> preference : PREFERENCES) {
            List<Match> better = left.stream().filter(preference).toList();
            left = better.isEmpty() ? left : better;
        }
        // GTK 4 builds a menu button of two buttons with one name, and the inner one has the action.
        Set<String> wrappers = left.stream()
                .flatMap(match -> match.ancestors().stream().limit(1).filter(above -> isTwin(above, match.element())))
                .map(Element::id)
                .collect(Collectors.toSet());
        return left.stream()
                .filter(match -> !wrappers.contains(match.element().id()))
                .toList();
    }

    /** The window with the focus in a program's tree; else the root itself. */
    static Element windowInUse(Element root) {
        return root.children().stream()
                .filter(top ->
                        root.role() == ElementRole.APPLICATION && top.role().isWindow() && top.is(ElementState.ACTIVE))
                .findFirst()
                .orElse(root);
    }

    private static boolean isTwin(Element outer, Element inner) {
        return outer.role() == ElementRole.BUTTON
                && inner.role() == outer.role()
                && inner.name().equals(outer.name());
    }

    private static boolean isInWindow(Match match, ElementState state) {
        return match.ancestors().stream().anyMatch(above -> above.role().isWindow() && above.is(state));
    }
}
