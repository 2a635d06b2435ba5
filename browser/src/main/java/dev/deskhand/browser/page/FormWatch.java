package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.session.PageLog;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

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
        this(access, access::document);
    }

    FormWatch(PageAccess access, Supplier<FrameDocument> document) {
        watch = access.retrying(
                () -> DocumentWatch.begin(document.get(), false, DocumentWatch.Start.WAITING, access.deadline()));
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

    /** Waits only for the input's own timers and requests, and so not at all on most pages. False if the page moved on. */
    public boolean awaitAnswers(PageAccess access) {
        Duration half = access.deadline().remaining().dividedBy(2);
        Supplier<Optional<Boolean>> pending = () -> {
            // A timer may begin a request, and an answer may set a timer.
            boolean asking = isAsking();
            return access.askDocument(watch.document(), "isInputPending")
                    .map(timer -> asking || timer.asBoolean(false) || isAsking());
        };
        return access.unlessInterrupted(() -> FieldKeyboard.awaiting(
                        access, half.compareTo(FOR_REST) < 0 ? half : FOR_REST, pending, busy -> !busy))
                .isPresent();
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
