package dev.deskhand.desktop.element;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.ElementTree.Cut;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words around printed elements: whose they are, where a match lies, and what was left out. */
public final class TreeText {
    private static final int MOST_NEAR_MISSES = 3;
    private static final int ANCESTOR_CHARS = 60;

    private TreeText() {}

    public static String header(ElementTree tree) {
        return Texts.UNTRUSTED + "\napp " + Texts.quote(tree.app(), ElementLine.NAME_CHARS)
                + (tree.pid() == 0 ? "" : " pid " + tree.pid());
    }

    /** The match's line, followed by its nearest named ancestors. */
    public static String line(Match match, ElementRefs refs) {
        return ElementLine.of(refs.of(match.element()), match.element())
                + ElementLine.within(match.ancestors(), ANCESTOR_CHARS);
    }

    /** Why the tree is incomplete and how to get the rest, if it is. */
    public static Optional<Omission> cuts(ElementTree tree, TreeQuery query) {
        if (tree.cuts().contains(Cut.WITHHELD)) {
            return Optional.of(Omission.unread(
                    "the program exposes no page",
                    "bring its window into view with computer_focus; Chromium and Electron"
                            + " also need --force-renderer-accessibility, which computer_launch adds"));
        }
        String limits = tree.cuts().stream()
                .sorted()
                .map(cut -> cut == Cut.NODES
                        ? "max_nodes " + query.maxNodes()
                        : cut == Cut.DEPTH ? "max_depth " + query.maxDepth() : "its time limit")
                .collect(Collectors.joining(" and "));
        return limits.isEmpty()
                ? Optional.empty()
                : Optional.of(Omission.unread(
                        "the walk reached " + limits + ", so elements are missing",
                        "narrow it with root_ref or window_id, or raise max_nodes or max_depth"));
    }

    public static Optional<Omission> longTexts(Stream<Element> printed) {
        return printed.filter(ElementLine::isCut)
                .findFirst()
                .map(_ -> Omission.leftOut("the rest of each text that ends in …", "computer_read gives it whole"));
    }

    /** Names that are nearly the one that was sought; empty if there are none. */
    public static String nearMisses(Selector selector, ElementReader.Found found, ElementRefs refs) {
        List<Element> named = found.tree().root().stream()
                .skip(1)
                .filter(element -> !element.name().isEmpty())
                .toList();
        List<String> names = named.stream()
                .map(Element::name)
                .filter(name -> name.length() <= ANCESTOR_CHARS)
                .distinct()
                .toList();
        Set<String> near = selector.soughtNames().stream()
                .flatMap(sought -> Spelling.nearest(sought, names).stream())
                .collect(Collectors.toSet());
        return named.stream()
                .filter(element -> near.contains(element.name()))
                .limit(MOST_NEAR_MISSES)
                .map(refs::label)
                .collect(Collectors.joining(", "));
    }
}
