package dev.deskhand.drivers.linux.wayland.portal;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.linux.atspi.AtspiElements;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Puts text that no key types into the field that has the focus, through accessibility. */
record FocusedFieldInserter(Supplier<AtspiElements> elements) {
    boolean takes(String text, Deadline deadline) {
        return find(text, deadline).isPresent();
    }

    void insert(String text, Deadline deadline) {
        Element field = find(text, deadline)
                .orElseThrow(() -> new Failure(
                                Code.FOCUS_REFUSED,
                                "the field lost the focus, so nothing was typed",
                                "click it and try again")
                        .withSent(Failure.Sent.NOTHING));
        elements.get().insert(field.id(), text, deadline);
    }

    /** A tab or a line break would leave or submit most fields, which inserting does not. A password cannot be read back. */
    private Optional<Element> find(String text, Deadline deadline) {
        boolean breaksLines = text.contains("\n") || text.contains("\r");
        try {
            TreeQuery query = TreeQuery.of(new ElementScope.Foreground()).withValues(Set.of(), 0);
            return elements.get().read(query, deadline).root().children().stream()
                    .filter(window -> window.is(ElementState.ACTIVE) && !text.contains("\t"))
                    .flatMap(Element::stream)
                    .filter(field -> field.is(ElementState.FOCUSED)
                            && field.is(ElementState.EDITABLE)
                            && !field.is(ElementState.PASSWORD))
                    .filter(field -> !breaksLines || field.role() == ElementRole.TEXT_AREA)
                    .filter(field -> elements.get().verbs(field.id(), deadline).contains(Elements.Verb.SET_VALUE))
                    .findFirst();
        } catch (Failure _) {
            deadline.checkCancelled();
            return Optional.empty();
        }
    }
}
