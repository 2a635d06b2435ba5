package dev.deskhand.iii.function;

import dev.deskhand.core.text.Omission;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.iii.session.LiveRefs;
import dev.deskhand.ui.tree.ElementOutline;
import java.util.ArrayList;
import java.util.List;

/** Trees and matches as the bus prints them: unpruned, and each line with a new ref. */
final class BusListings {
    private static final int MOST_LISTED = 50;

    private BusListings() {}

    static boolean isTruncated(ElementTree tree) {
        return tree.cuts().contains(ElementTree.Cut.NODES) || tree.cuts().contains(ElementTree.Cut.TIME);
    }

    static TreeListing outline(ElementTree tree) {
        return TreeListing.of(
                tree, ElementOutline.unpruned(tree.root()).entries(), false, _ -> LiveRefs.fresh(), cuts(tree));
    }

    static TreeListing matches(ElementReader.Found found) {
        List<Selector.Match> matches = found.matches();
        var omissions = new ArrayList<Omission>();
        if (matches.size() > MOST_LISTED) {
            omissions.add(Omission.truncated(matches.size() - MOST_LISTED, "matches", "narrow the selector"));
        }
        omissions.addAll(cuts(found.tree()));
        if (matches.isEmpty() && !found.tree().cuts().isEmpty()) {
            omissions.add(Omission.unread(
                    "this may be a false negative: part of the tree was not searched",
                    "raise max_depth, or start from a root_ref"));
        }
        List<ElementOutline.Entry> entries = matches.stream()
                .limit(MOST_LISTED)
                .map(match -> new ElementOutline.Entry(match.element(), 0, false, match.ancestors()))
                .toList();
        return TreeListing.of(found.tree(), entries, true, _ -> LiveRefs.fresh(), omissions);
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
