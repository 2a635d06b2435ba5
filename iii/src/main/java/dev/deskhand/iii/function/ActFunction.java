package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.trigger.SessionTriggers;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code computer::act}. An action by ref goes to the accessibility layer alone, never to the pointer or the keys. */
record ActFunction(BusSessions stations, InputGuard guard, SessionTriggers topics) {
    private static final String ID = "computer::act";
    private static final Duration DEED_LIMIT = Duration.ofSeconds(11);

    void offerAt(FunctionRegistrar registrar) {
        registrar.offer(
                ID,
                FunctionRegistrar.Audience.AGENTS,
                "Click, move, drag, scroll, type or press keys; or, on a native session, work an element by its ref.",
                ActRequest.class,
                act -> new FunctionRegistrar.Route(
                        act.tool(),
                        act.verb().isPresent() || act.ref() != null ? BusErrorMapping.ACTING : BusErrorMapping.PLAIN),
                (act, call, _) -> {
                    check(act);
                    return Map.of(
                            "ok", true, "detail", stations.use(act.of().sessionId(), call, (station, deadline) -> {
                                topics.announceActivity(station.session().id(), ID, Map.of());
                                return act.verb()
                                        .map(verb -> byRef(act, verb, station, deadline))
                                        .orElseGet(() -> byHand(act, station, deadline));
                            }));
                });
    }

    private static void check(ActRequest act) {
        if (act.verb().isEmpty()) {
            if (act.ref() != null) {
                throw Failure.invalid(
                        "ref goes only with invoke, set_value, toggle and select",
                        "use one of those, or leave ref out");
            }
        } else if (act.ref() == null || act.ref().isEmpty()) {
            throw Failure.invalid(act.action() + " needs a ref", "get one from computer::observe or computer::find");
        } else if (Stream.of(
                        act.x(), act.y(), act.toX(), act.toY(), act.scrollX(), act.scrollY(), act.button(), act.keys())
                .anyMatch(Objects::nonNull)) {
            throw Failure.invalid("an action by ref takes no coordinates, button, keys or scrolling", "leave them out");
        } else if (act.action().equals("set_value") != (act.text() != null)) {
            throw Failure.invalid(
                    "text goes with set_value, and with no other action by ref",
                    act.text() == null ? "give text" : "leave it out");
        } else if (act.text() != null && Texts.length(act.text()) > ElementActor.MOST_TEXT) {
            throw Failure.invalid("text is over " + ElementActor.MOST_TEXT + " characters", "shorten it");
        }
    }

    private String byHand(ActRequest act, BusSession station, Deadline deadline) {
        DesktopSession session = station.session();
        Motions.Motion motion =
                Motions.of(act, station.viewport(deadline.within(station.commandLimit())), session.isSandbox());
        Runnable stir = session.isNative() ? stations::stir : () -> {};
        return guard.act(session, deadline.within(station.commandLimit()), () -> {}, guarded -> {
            stir.run();
            try {
                motion.gestures()
                        .forEach(gesture -> session.desktop().perform(new InputAction(gesture, null, null), guarded));
                return motion.detail();
            } finally {
                stir.run();
            }
        });
    }

    /** The ref is looked up again in its turn, since the input before it in the queue may have killed it. */
    private String byRef(ActRequest act, Elements.Verb verb, BusSession station, Deadline deadline) {
        ElementReader inspector = station.inspector();
        String ref = requireNonNull(act.ref());
        return station.alone(() ->
                guard.act(station.session(), deadline.within(station.commandLimit()), () -> {}, guarded -> {
                    Element element = station.refs().resolve(ref);
                    String subject = ref + " (" + ElementLine.label(element) + ")";
                    if (!element.is(ElementState.ENABLED)) {
                        throw new Failure(
                                Code.NOT_SUPPORTED,
                                subject + " was disabled when it was read",
                                "do first whatever enables it, then find it again");
                    } else if (verb == Elements.Verb.SET_VALUE
                            && element.role().isTextInput()
                            && !element.role().isRange()
                            && !element.is(ElementState.EDITABLE)) {
                        throw new Failure(
                                Code.NOT_SUPPORTED,
                                subject + " was read-only when it was read",
                                "choose a field that is editable");
                    }
                    if (!dispatch(
                            inspector, element, verb, requireNonNullElse(act.text(), ""), guarded.within(DEED_LIMIT))) {
                        throw new Failure(
                                Code.NOT_SUPPORTED,
                                subject + " has no " + act.action() + " action",
                                "try another action, or use coordinates");
                    }
                    return "dispatched " + act.action() + " on " + subject
                            + "; the effect is unverified, so confirm it with computer::find";
                }));
    }

    private static boolean dispatch(
            ElementReader inspector, Element element, Elements.Verb verb, String text, Deadline deadline) {
        Element now = inspector
                .read(
                        TreeQuery.of(new ElementScope.Under(element.id()))
                                .withOffscreen(true)
                                .limitedTo(1, 1),
                        deadline)
                .root();
        if (now.role() != element.role() || !now.is(ElementState.ENABLED)) {
            throw changed();
        }
        try {
            return inspector.desktop().elements().perform(element.id(), verb, text, deadline);
        } catch (Failure failure) {
            throw failure.code() == Code.NOT_ACTIONABLE ? changed() : failure;
        }
    }

    private static Failure changed() {
        return new Failure(
                Code.STALE_REF, "the element no longer takes that action", "read it again with computer::find");
    }
}
