package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.session.PageLog;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Knows when the timers and requests that filling a form set off have had their say on its fields. */
public final class FormWatch {
    private static final Duration FOR_REST = Duration.ofSeconds(2);
    private static final Set<String> SCRIPT_REQUESTS = Set.of("fetch", "xhr");

    private final DocumentWatch watch;
    private final PageLog<NetworkExchange> requests;
    private final long mark;
    private boolean ended;

    public boolean isOn() {
        return !ended;
    }

    /** To be made before the first field is filled. */
    public FormWatch(PageAccess access) {
        watch = access.retrying(
                () -> DocumentWatch.begin(access.document(), false, DocumentWatch.Start.WAITING, access.deadline()));
        requests = access.page().network();
        mark = requests.revision();
    }

    public void awaitRest(PageAccess access) {
        Deadline limit = access.deadline().within(FOR_REST);
        Optional<?> rested;
        do {
            var _ = FieldKeyboard.awaiting(access, limit.remaining(), () -> Optional.of(isAsking()), asking -> !asking);
            rested = access.unlessLeaving(leaving -> watch.awaitRest(limit.remaining(), false, leaving));
        } while (rested.isPresent() && isAsking() && !limit.expired());
    }

    /** Tells whether its document was still there. */
    public boolean end(PageAccess access) {
        ended = true;
        return access.unlessLeaving(watch::end).isPresent();
    }

    private boolean isAsking() {
        return requests.since(mark).stream()
                .map(PageLog.Entry::value)
                .anyMatch(request -> request.outcome().took() == null && SCRIPT_REQUESTS.contains(request.type()));
    }
}
