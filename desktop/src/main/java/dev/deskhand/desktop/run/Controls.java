package dev.deskhand.desktop.run;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.element.Deed;
import dev.deskhand.desktop.element.Inspector;
import dev.deskhand.desktop.element.Operator;
import dev.deskhand.desktop.element.Outcome;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A run's hands. Each deed takes its own turn for input, so that nobody waits while the judge thinks. */
public record Controls(Session session, InputGuard guard, Inspector inspector, Operator.Fallback fallback) {
    private static final Duration LONGEST_DEED = Duration.ofSeconds(10);

    /** What a CLICK means for the element. */
    Deed deedFor(Element element, Deadline deadline) {
        if (element.role() == Role.CHECK_BOX || element.role() == Role.SWITCH) {
            return Deed.TOGGLE;
        }
        boolean choice = element.is(State.SELECTABLE)
                || element.role().isItem()
                || element.role() == Role.TAB
                || element.role() == Role.RADIO_BUTTON;
        return choice
                        && !session.desktop()
                                .elements()
                                .verbs(element.id(), deadline)
                                .contains(Elements.Verb.INVOKE)
                ? Deed.SELECT
                : Deed.INVOKE;
    }

    Outcome perform(Element element, Deed deed, String text, Deadline deadline) {
        return guard.act(
                session,
                deadline,
                () -> {},
                guarded -> new Operator(inspector, element.id(), deed, fallback, guarded.within(LONGEST_DEED))
                        .perform(text));
    }

    CompletableFuture<?> nextChange(Deadline deadline) {
        return session.desktop().elements().nextChange(deadline);
    }
}
