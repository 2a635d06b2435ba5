package dev.deskhand.desktop.element;

import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Tree.Cut;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Line;
import dev.deskhand.ui.tree.Outline;
import dev.deskhand.ui.tree.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The words around printed elements: whose they are, where a match lies, and what was left out. */
public final class Wording {
    private static final int ANCESTORS = 3;
    private static final int ANCESTOR_CHARS = 60;

    private Wording() {}

    public static String header(Tree tree) {
        return Texts.UNTRUSTED + "\napp " + Texts.quote(Texts.cut(tree.app(), Line.NAME_CHARS))
                + (tree.pid() == 0 ? "" : " pid " + tree.pid());
    }

    public static Outline outline(Tree tree) {
        return tree.root().role() == Role.APPLICATION ? Outline.within(tree.root()) : Outline.from(tree.root());
    }

    /** The match's line, followed by its nearest named ancestors. */
    public static String line(Match match, Refs refs) {
        return Line.of(refs.of(match.element()), match.element())
                + match.ancestors().stream()
                        .filter(ancestor -> !ancestor.name().isEmpty())
                        .limit(ANCESTORS)
                        .map(ancestor ->
                                " ← " + Line.label(ancestor.withName(Texts.cut(ancestor.name(), ANCESTOR_CHARS))))
                        .collect(Collectors.joining());
    }

    /** Why the tree is incomplete and how to get the rest, if it is. */
    public static Optional<String> cuts(Tree tree, Query query) {
        if (tree.cuts().contains(Cut.WITHHELD)) {
            return Optional.of(
                    "[the program exposes no page: bring its window into view with computer_focus; Chromium and Electron"
                            + " also need --force-renderer-accessibility, which computer_launch adds]");
        }
        String limits = tree.cuts().stream()
                .sorted()
                .map(cut -> cut == Cut.NODES
                        ? "max_nodes " + query.maxNodes()
                        : cut == Cut.DEPTH ? "max_depth " + query.maxDepth() : "its time limit")
                .collect(Collectors.joining(" and "));
        return limits.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "[cut: the walk reached " + limits
                                + ", so elements are missing; narrow it with root_ref or window_id, or raise max_nodes or max_depth]");
    }

    /** Names that are nearly the one that was sought. */
    public static Optional<String> nearMisses(Selector selector, Inspector.Found found, Refs refs) {
        List<Element> named = found.tree().root().flattened().stream()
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
        String lines = named.stream()
                .filter(element -> near.contains(element.name()))
                .limit(ANCESTORS)
                .map(element -> "[ref=" + refs.of(element) + "] " + Line.label(element))
                .collect(Collectors.joining(", "));
        return Optional.of(lines).filter(text -> !text.isEmpty());
    }
}
