package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One call's use of one page.
 *
 * @param deadline is also cancelled by a dialog and by the end of the page
 * @param patient whether the caller named a time limit, and so wants an element waited for that long
 * @param sent is told of all that the call does to the page
 */
public record PageAccess(BrowserSession session, OpenPage page, Deadline deadline, boolean patient, SendTracker sent) {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** A cover rarely leaves by itself, and a model can deal with it as soon as it hears. */
    private static final Duration PATIENCE_WITH_COVER = Duration.ofMillis(400);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(30);
    private static final String COVER = "cover";
    private static final Set<Code> PASSING =
            Set.of(Code.ELEMENT_NOT_FOUND, Code.NOT_ACTIONABLE, Code.EXECUTION_CONTEXT_DESTROYED);

    /** For looking only. */
    public PageAccess(BrowserSession session, OpenPage page, Deadline deadline) {
        this(session, page, deadline, false, new SendTracker());
    }

    public BrowserTab tab() {
        return page.tab();
    }

    public SecretMask mask() {
        return session.mask();
    }

    public PageAccess within(Duration limit) {
        return until(deadline.within(limit));
    }

    PageAccess until(Deadline other) {
        return new PageAccess(session, page, other, patient, sent);
    }

    boolean mayShow(String url) {
        return session.policy().refusal(url).isEmpty();
    }

    /** The top document, if the policy lets it be seen. */
    public FrameDocument document() {
        FrameDocument document = tab().document(deadline);
        session.policy().check(page.url());
        return document;
    }

    /** Asks an element's document about that element. */
    public JsonNode ask(PageElement element, String request, @Nullable Object... more) {
        @Nullable Object[] values = new Object[more.length + 1];
        values[0] = element.id();
        System.arraycopy(more, 0, values, 1, more.length);
        return element.document().ask(deadline, request, values);
    }

    /** Asks a document that input may have sent away; empty if it has, or if a dialog has come. */
    Optional<JsonNode> askDocument(FrameDocument document, String request, @Nullable Object... values) {
        return interrupted()
                ? Optional.empty()
                : unlessInterrupted(() -> unlessLeaving(limit -> document.ask(limit, request, values)));
    }

    /** Tries again while the page may yet become ready, and then reports what stood in the way. */
    public <T> T retrying(Supplier<T> attempt) {
        Deadline waiting = deadline.within(PATIENCE);
        Deadline limit = waiting;
        boolean wasCovered = false;
        Failure last = null;
        while (true) {
            try {
                return attempt.get();
            } catch (Failure failure) {
                if (!PASSING.contains(failure.code())) {
                    throw last != null && failure.code() == Code.TIMEOUT ? last : failure;
                }
                last = failure;
            }
            boolean covered = last.details().containsKey(COVER);
            if (patient) {
                limit = deadline;
            } else if (covered != wasCovered) {
                limit = covered ? deadline.within(PATIENCE_WITH_COVER) : waiting;
            }
            wasCovered = covered;
            if (limit.expired()) {
                throw last;
            }
            limit.idle(BETWEEN_TRIES);
        }
    }

    /** The answer, unless a navigation takes the document away or would hold the question back. */
    public <T> Optional<T> unlessLeaving(Function<Deadline, T> question) {
        var either = new Cancellation();
        try (var _ = either.follow(deadline.cancellation());
                var _ = either.follow(tab().navigation().leaving())) {
            return Optional.of(question.apply(deadline.cancelledBy(either)));
        } catch (Failure failure) {
            if (failure.code() != Code.EXECUTION_CONTEXT_DESTROYED) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    /** Runs a step whose effect may well be a dialog or the page closing itself; then there is no answer. */
    public <T> Optional<T> unlessInterrupted(Supplier<Optional<T>> step) {
        deadline.checkCancelled();
        try {
            return step.get();
        } catch (Failure failure) {
            if (!interrupted() || (failure.code() != Code.DIALOG_OPEN && failure.code() != Code.BROWSER_CLOSED)) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    /** Whether a dialog, or the page closing in order, has ended what this call can do. */
    public boolean interrupted() {
        Optional<Code> cause = deadline.cancellation().reason().map(Failure::code);
        return cause.equals(Optional.of(Code.DIALOG_OPEN))
                || page.closedBecause().equals(Optional.of(TabEvent.Closed.IN_ORDER));
    }

    /** Sends input, and returns what the document saw of it if it is still there to say. */
    public Optional<JsonNode> deliver(Iterable<PageInput> strokes, FrameDocument to) {
        return unlessInterrupted(() -> {
            long downloads = page.group().downloads().begun();
            try {
                sent.send(() -> tab().input(strokes, deadline));
            } catch (Failure failure) {
                // The input has gone out, and no caller may take this for a reason to send it again.
                if (failure.code() != Code.EXECUTION_CONTEXT_DESTROYED) {
                    throw failure;
                }
            }
            Optional<JsonNode> seen = unlessLeaving(limit -> to.ask(limit, "afterInput"));
            if (seen.filter(answer -> answer.path("downloads").asInt(0) > 0).isPresent()) {
                var _ = page.group().downloads().awaitBeginning(downloads, deadline.within(Duration.ofSeconds(5)));
            }
            seen.map(answer -> answer.path("heldBack"))
                    .filter(JsonNode::isObject)
                    .map(field -> "The browser did not send the form: " + describe(field) + " "
                            + field.path("why").asString() + ".")
                    .ifPresent(sentence -> session.note(() -> sentence));
            return seen;
        });
    }

    /** Lets the page's title be known, if the page is free to say it. */
    public void readTitle() {
        try {
            // A new document must first be prepared for questions; an old one that is busy is not waited for long.
            within(Duration.ofSeconds(page.hasTitle() ? 1 : 4))
                    .unlessLeaving(
                            limit -> tab().document(limit).ask(limit, "title").asString(""))
                    .ifPresent(title -> page.titled(mayShow(page.url()) ? title : ""));
        } catch (Failure _) {
            // The reply keeps the title last seen in this document, if any.
        }
    }

    /** The answer, unless it names an obstacle. */
    JsonNode unobstructed(JsonNode answer, Object target) {
        if (!answer.has("obstacle")) {
            return answer;
        } else if (answer.has("cover")) {
            throw covered(target, answer.path("cover"));
        }
        throw new Failure(
                Code.NOT_ACTIONABLE,
                target + " " + answer.path("obstacle").asString(),
                "see the page with browse_snapshot, or give timeout_ms to wait longer");
    }

    Failure covered(Object target, JsonNode cover) {
        return new Failure(
                        Code.NOT_ACTIONABLE,
                        target + " is covered by " + describe(cover),
                        "close that first, or give timeout_ms to wait for it to go")
                .with(COVER, describe(cover));
    }

    String describe(JsonNode what) {
        String name = what.path("name").asString("");
        String tag = "<" + Texts.oneLine(mask().cut(what.path("tag").asString(""), 60)) + ">";
        return name.isEmpty() ? tag : tag + " " + mask().quote(name, 80);
    }
}
