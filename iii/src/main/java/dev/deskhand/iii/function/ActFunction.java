package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementState;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** {@code computer::act}, which is {@code computer_act} for a ref, and else a tool of the pointer or the keys. */
record ActFunction(BusSessions sessions, BusTools tools) {
    private static final String ID = "computer::act";
    private static final int REF_ACTION_MS = 11_000;

    void offerAt(ComputerFunctions functions) {
        functions.offer(ID, ActRequest.class, act -> {
            BusErrorMapping.ELEMENTS.around(act::checked);
            BusSession session = sessions.named(act.of().sessionId());
            sessions.announceActivity(session, ID, Map.of());
            String detail = act.isByRef()
                    ? BusErrorMapping.ELEMENTS.around(() -> session.asOnlyAccessibilityCall(() -> byRef(act, session)))
                    : byGesture(act, session);
            return Map.of("ok", true, "detail", detail);
        });
    }

    private String byGesture(ActRequest act, BusSession session) {
        var translation =
                new GestureCalls(act, session.viewport(), session.session().isSandbox());
        Runnable send = () -> translation
                .calls()
                .forEach(call ->
                        tools.call(call.tool(), session, BusTools.on(session).setAll(call.arguments())));
        if (session.session().isNative()) {
            session.gestures().making(send);
        } else {
            send.run();
        }
        return translation.detail();
    }

    /** The protocol tells an element that was unfit when it was read from one that has become so. */
    private String byRef(ActRequest act, BusSession session) {
        String ref = requireNonNull(act.ref());
        Element element = session.refs().resolve(ref);
        String subject = ref + " (" + ElementLine.label(element) + ")";
        boolean readOnly =
                element.role().isTextInput() && !element.role().isRange() && !element.is(ElementState.EDITABLE);
        if (!element.is(ElementState.ENABLED) || (readOnly && act.text() != null)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    subject + " was " + (element.is(ElementState.ENABLED) ? "read-only" : "disabled")
                            + " when it was read",
                    "do first whatever enables it, then find it again");
        }
        String toolRef = session.toolRef(ref);
        ObjectNode arguments = BusTools.on(session)
                .put("timeout_ms", REF_ACTION_MS)
                .put("action", act.action())
                .put("ref", toolRef)
                .put("text", act.text());
        try {
            var _ = tools.call("computer_act", session, arguments);
        } catch (Failure failure) {
            if (failure.code() == Code.NOT_ACTIONABLE || failure.code() == Code.STALE_REF) {
                String reason = subject + " has gone, or no longer takes that action";
                throw new Failure(Code.STALE_REF, reason, "read it again with computer::find", failure);
            }
            // Its words name the element by the tools' own ref, which means nothing on the bus.
            throw failure.reworded(words -> words.replace("[ref=" + toolRef + "]", "[ref=" + ref + "]"));
        }
        return "dispatched " + act.action() + " on " + subject
                + "; the effect is unverified, so confirm it with computer::find";
    }
}
