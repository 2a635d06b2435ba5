package dev.deskhand.iii.function;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.element.Inspector;
import dev.deskhand.desktop.run.Sheet;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.iii.session.Station;
import dev.deskhand.ui.tree.Secrets;
import dev.deskhand.ui.tree.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Reads a session's elements within the bus's limits, and gives them refs that replace the earlier ones. */
record Trees(Station station, Within within) {
    /** The walk stops by itself after five seconds. */
    private static final Duration READ_LIMIT = Duration.ofSeconds(6);

    private static final int MOST_LISTED = 50;

    record Search(Sheet sheet, int matches) {}

    static boolean isTruncated(Tree tree) {
        return tree.cuts().contains(Tree.Cut.NODES) || tree.cuts().contains(Tree.Cut.TIME);
    }

    Sheet outline(Deadline deadline) {
        return outline(() -> within.scope(station.refs()), deadline);
    }

    Sheet outline(Supplier<Scope> scope, Deadline deadline) {
        return withTree(scope, deadline, (tree, stirs) -> {
            Sheet sheet = Sheet.of(
                    tree,
                    Sheet.rowsOf(tree.root(), _ -> true),
                    _ -> station.refs().fresh(),
                    cuts(tree));
            station.refs().replace(sheet, stirs, within.rootRef());
            return sheet;
        });
    }

    Search search(Selector selector, Deadline deadline) {
        return withTree(() -> within.scope(station.refs()), deadline, (tree, stirs) -> {
            List<Selector.Match> matches = selector.matches(tree.root());
            var notes = new ArrayList<String>();
            if (matches.size() > MOST_LISTED) {
                notes.add("[" + matches.size() + " matches, of which the first " + MOST_LISTED
                        + " are listed; narrow the selector]");
            } else if (matches.isEmpty()) {
                notes.add("no matches");
            }
            notes.addAll(cuts(tree));
            if (matches.isEmpty() && !tree.cuts().isEmpty()) {
                notes.add(
                        "[this may be a false negative: part of the tree was not searched; raise max_depth, or start from a root_ref]");
            }
            List<Sheet.Row> rows = matches.stream()
                    .limit(MOST_LISTED)
                    .map(match -> new Sheet.Row("", match.element(), Sheet.Row.FLAT, match.ancestors()))
                    .toList();
            Sheet sheet = Sheet.of(tree, rows, _ -> station.refs().fresh(), notes);
            if (!matches.isEmpty()) {
                station.refs().replace(sheet, stirs, within.rootRef());
            }
            return new Search(sheet, matches.size());
        });
    }

    private <T> T withTree(Supplier<Scope> scope, Deadline deadline, BiFunction<Tree, Long, T> use) {
        Inspector inspector = station.inspector();
        return station.alone(() -> {
            long stirs = station.refs().stirs();
            Tree tree = inspector.read(within.query(scope.get()), deadline.within(READ_LIMIT));
            String root = within.rootRef();
            // Read by itself, a field has lost the neighbour that showed it to be secret.
            boolean secret = root != null && station.refs().resolve(root).is(State.SECRET);
            return use.apply(secret ? tree.withRoot(Secrets.withheld(tree.root())) : tree, stirs);
        });
    }

    private static List<String> cuts(Tree tree) {
        if (tree.cuts().contains(Tree.Cut.WITHHELD)) {
            return List.of("[the program exposes no page; Chromium and Electron need --force-renderer-accessibility]");
        }
        return isTruncated(tree)
                ? List.of("[the walk was cut by max_nodes or its time limit; go on from a root_ref]")
                : List.of();
    }
}
