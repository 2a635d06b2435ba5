package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.node.ObjectNode;

/** {@code computer::find}, which is {@code computer_find}. */
record FindFunction(BusSessions sessions, BusTools tools) {
    private static final int LONGEST_WAIT_MS = 30_000;
    private static final Duration BETWEEN_SEARCHES = Duration.ofMillis(100);

    record Request(
            @Inline SessionRequest of,

            @Arg(value = "Like dialog > button[name='Save']", verbatim = true)
            String selector,

            @Inline TreeScope within,

            @Arg(value = "Wait this long for a match, at most 30000", min = 0, orElse = "0")
            long timeoutMs) {}

    void offerAt(ComputerFunctions functions) {
        functions.offer("computer::find", Request.class, BusErrorMapping.ELEMENTS, (request, _) -> {
            check(request);
            return find(request, sessions.named(request.of.sessionId()));
        });
    }

    private static void check(Request request) {
        request.within.check();
        if (request.timeoutMs > LONGEST_WAIT_MS) {
            throw Failure.invalid("timeout_ms is " + request.timeoutMs, "give 0 to " + LONGEST_WAIT_MS);
        } else if (request.timeoutMs > 0 && request.within.rootRef() != null) {
            throw Failure.invalid("timeout_ms does not go with root_ref", "wait in the whole program instead");
        }
        var _ = Selector.parse(request.selector);
    }

    /**
     * The tool does the waiting, but refs come only from a search made at once: a wait must not keep the session busy,
     * nor end in refs that input during it has killed.
     */
    private ObjectNode find(Request request, BusSession session) {
        long startNanos = System.nanoTime();
        Deadline patience = Deadline.after(Duration.ofMillis(request.timeoutMs));
        ObjectNode last = null;
        while (true) {
            try {
                last = session.asOnlyAccessibilityCall(() -> search(request, session));
            } catch (Failure failure) {
                boolean passing = failure.code() == Code.RATE_LIMITED
                        || (BusErrorMapping.isAbsence(failure) && request.within.appPid() == null);
                if (!passing || (last == null && patience.expired())) {
                    throw failure;
                }
            }
            if (last != null && (last.path("matches").asInt() > 0 || patience.expired())) {
                return last.put(
                        "waited_ms",
                        Duration.ofNanos(System.nanoTime() - startNanos).toMillis());
            }
            patience.idle(BETWEEN_SEARCHES);
            try {
                var _ = call(request, session, patience.remaining());
            } catch (Failure _) {
                // The search that follows meets it again, if it lasts.
            }
        }
    }

    private ObjectNode search(Request request, BusSession session) {
        BooleanSupplier disturbed = session.gestures().watch();
        ElementReader.Found found = call(request, session, Duration.ZERO);
        TreeListing listing = BusListings.matches(found);
        if (!found.matches().isEmpty()) {
            session.refs().replace(listing, request.within.rootRef(), disturbed);
        }
        return Json.object()
                .put("tree", listing.text())
                .put("matches", found.matches().size())
                .put("truncated", BusListings.isTruncated(found.tree()));
    }

    private ElementReader.Found call(Request request, BusSession session, Duration wait) {
        ObjectNode arguments = request.within
                .toArguments(session)
                .put("selector", request.selector)
                .put("timeout_ms", wait.toMillis());
        return BusTools.valueOf(tools.call("computer_find", session, arguments), ElementReader.Found.class);
    }
}
