package dev.deskhand.desktop.run;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.element.Inspector;
import dev.deskhand.desktop.element.Wording;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How a run's caller sees a program: how much is read, and what its refs are. */
public interface View {
    Sheet read(Scope program, Deadline deadline);

    /** What has made the run's picture of the program worthless, if anything has. */
    default Optional<String> disturbance() {
        return Optional.empty();
    }

    /** The pruned outline of {@code computer_observe}, with the session's own refs. Closed menus of a menu bar are left out. */
    static View pruned(Inspector inspector) {
        return (program, deadline) -> {
            Query query = Query.of(program).withOffscreen(true).limitedTo(2000, Query.DEEPEST);
            Tree tree = inspector.readWhenReady(query, deadline);
            Set<String> printed = Wording.outline(tree).entries().stream()
                    .map(entry -> entry.element().id())
                    .collect(Collectors.toSet());
            List<Sheet.Row> rows = Sheet.rowsOf(tree.root(), element -> printed.contains(element.id())).stream()
                    .filter(row -> row.element().is(State.VISIBLE)
                            || row.ancestors().stream().noneMatch(above -> above.role() == Role.MENU_BAR))
                    .toList();
            return Sheet.of(
                    tree,
                    rows,
                    inspector.refs()::of,
                    Wording.cuts(tree, query).stream().toList());
        };
    }
}
