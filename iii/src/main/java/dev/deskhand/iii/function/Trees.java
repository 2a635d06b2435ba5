package dev.deskhand.iii.function;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.SecretFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Reads a session's elements within the bus's limits, and gives them refs that replace the earlier ones. */
record Trees(BusSession station, TreeScope within) {
    /** The walk stops by itself after five seconds. */
    private static final Duration READ_LIMIT = Duration.ofSeconds(6);

    private static final int MOST_LISTED = 50;

    record Search(TreeListing sheet, int matches) {}

    static boolean isTruncated(ElementTree tree) {
        return tree.cuts().contains(ElementTree.Cut.NODES) || tree.cuts().contains(ElementTree.Cut.TIME);
    }

    TreeListing outline(Deadline deadline) {
        return outline(() -> within.scope(station.refs()), deadline);
    }

    TreeListing outline(Supplier<ElementScope> scope, Deadline deadline) {
        return withTree(scope, deadline, (tree, stirs) -> {
            TreeListing sheet = TreeListing.of(
                    tree,
                    ElementOutline.unpruned(tree.root()).entries(),
                    _ -> station.refs().fresh(),
                    cuts(tree));
            station.refs().replace(sheet, stirs, within.rootRef());
            return sheet;
        });
    }

    Search search(Selector selector, Deadline deadline) {
        return withTree(() -> within.scope(station.refs()), deadline, (tree, stirs) -> {
            List<Selector.Match> matches = selector.matches(tree.root());
            var notes = new ArrayList<Omission>();
            if (matches.size() > MOST_LISTED) {
                notes.add(Omission.truncated(matches.size() - MOST_LISTED, "matches", "narrow the selector"));
            }
            notes.addAll(cuts(tree));
            if (matches.isEmpty() && !tree.cuts().isEmpty()) {
                notes.add(Omission.unread(
                        "this may be a false negative: part of the tree was not searched",
                        "raise max_depth, or start from a root_ref"));
            }
            TreeListing sheet = TreeListing.ofMatches(
                    tree,
                    matches.stream().limit(MOST_LISTED).toList(),
                    _ -> station.refs().fresh(),
                    notes);
            if (!matches.isEmpty()) {
                station.refs().replace(sheet, stirs, within.rootRef());
            }
            return new Search(sheet, matches.size());
        });
    }

    private <T> T withTree(Supplier<ElementScope> scope, Deadline deadline, BiFunction<ElementTree, Long, T> use) {
        ElementReader inspector = station.inspector();
        return station.alone(() -> {
            long stirs = station.refs().stirs();
            ElementTree tree = inspector.read(within.query(scope.get()), deadline.within(READ_LIMIT));
            String root = within.rootRef();
            // Read by itself, a field has lost the neighbour that showed it to be secret.
            boolean secret = root != null && station.refs().resolve(root).is(ElementState.SECRET);
            return use.apply(secret ? tree.withRoot(SecretFields.withheld(tree.root())) : tree, stirs);
        });
    }

    private static List<Omission> cuts(ElementTree tree) {
        if (tree.cuts().contains(ElementTree.Cut.WITHHELD)) {
            return List.of(Omission.unread(
                    "the program exposes no page", "Chromium and Electron need --force-renderer-accessibility"));
        }
        return isTruncated(tree)
                ? List.of(Omission.unread("the walk was cut by max_nodes or its time limit", "go on from a root_ref"))
                : List.of();
    }
}
