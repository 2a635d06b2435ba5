package dev.deskhand.desktop.run;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Optional;

/** How a run's caller sees a program: how much is read, and what its refs are. */
public interface ProgramView {
    TreeListing read(ElementScope program, Deadline deadline);

    /** What has made the run's picture of the program worthless, if anything has. */
    default Optional<String> disturbance() {
        return Optional.empty();
    }

    /** The pruned outline of {@code computer_observe}, with the session's own refs. Closed menus of a menu bar are left out. */
    static ProgramView pruned(ElementReader reader) {
        return (program, deadline) -> {
            TreeQuery query = TreeQuery.of(program).withOffscreen(true).limitedTo(2000, TreeQuery.DEEPEST);
            ElementTree tree = reader.readWhenReady(query, deadline);
            List<ElementOutline.Entry> entries = ElementOutline.of(tree.root()).entries().stream()
                    .filter(entry -> entry.element().is(ElementState.VISIBLE) || !entry.isInMenuBar())
                    .toList();
            List<Omission> cuts = TreeText.cuts(tree, query).stream().toList();
            return TreeListing.of(tree, entries, false, reader.refs()::of, cuts);
        };
    }
}
