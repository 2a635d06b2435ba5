package dev.deskhand.desktop.run;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;

/** Carries out a run's steps. Each action takes its own turn for input, so that nobody waits while the judge thinks. */
public record GoalActions(
        DesktopSession session, InputGuard guard, ElementReader reader, ElementActor.Fallback fallback) {
    private static final Duration LONGEST_ACTION = Duration.ofSeconds(10);

    /** What a CLICK means for the element. */
    ElementAction actionFor(Element element, Deadline deadline) {
        if (element.role() == ElementRole.CHECK_BOX || element.role() == ElementRole.SWITCH) {
            return ElementAction.TOGGLE;
        }
        boolean choice = element.is(ElementState.SELECTABLE)
                || element.role().isItem()
                || element.role() == ElementRole.TAB
                || element.role() == ElementRole.RADIO_BUTTON;
        Elements elements = session.desktop().elements();
        return choice && !elements.verbs(element.id(), deadline).contains(Elements.Verb.INVOKE)
                ? ElementAction.SELECT
                : ElementAction.INVOKE;
    }

    ElementActionResult perform(Element element, ElementAction action, String text, Deadline deadline) {
        return guard.act(session, deadline, () -> {}, guarded -> {
            var actor = new ElementActor(reader, element.id(), action, fallback, guarded.within(LONGEST_ACTION));
            return actor.perform(text);
        });
    }
}
