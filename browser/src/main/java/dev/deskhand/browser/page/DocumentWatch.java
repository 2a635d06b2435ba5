package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * One of the watches in {@code watch.js}.
 *
 * @param framed whether the document is in a frame
 * @param needsScreenshot whether it shows a canvas whose pixels our script cannot read
 */
record DocumentWatch(FrameDocument document, int id, boolean framed, boolean needsScreenshot) {
    /** How much is noted at the start. */
    enum Start {
        /** All that a comparison needs. */
        COMPARING,
        /** Only what tells when the page has come to rest. */
        WAITING,
        /** The same for a document that came after the action, so that all its work is the action's. */
        LATE
    }

    /** The event by which a watch claims the timers that a document has kept since it began to load. */
    private static final String HANDOVER = "h" + UUID.randomUUID();

    /** A call that fails leaves its script for new documents behind, so that script lapses. */
    private static final Duration FOR_NEXT_DOCUMENT = Duration.ofMinutes(2);

    /** Has the tab's next documents keep their timers for a watch that begins only when they have loaded. */
    static void prepare(BrowserTab tab) {
        long lapses = Instant.now().plus(FOR_NEXT_DOCUMENT).toEpochMilli();
        tab.runInNextDocuments("window === top && Date.now() < " + lapses + " && " + reportingTimers("null"));
    }

    private static String reportingTimers(String eventName) {
        return PageScripts.TIMERS + "(" + eventName + ", '" + HANDOVER + "')";
    }

    static DocumentWatch begin(FrameDocument document, boolean framed, Start start, Deadline deadline) {
        JsonNode begun = document.ask(deadline, "beginWatch", start == Start.COMPARING, start == Start.LATE);
        if (begun.hasNonNull("timerEvent")) {
            document.runInPage(reportingTimers("'" + begun.path("timerEvent").asString() + "'"), deadline);
        }
        return new DocumentWatch(
                document,
                begun.path("id").asInt(),
                framed,
                begun.path("screenshot").asBoolean(false));
    }

    /** With {@code pauses}, it answers "paused" as soon as there is something to see that may not last. */
    JsonNode awaitRest(Duration atMost, boolean pauses, Deadline deadline) {
        return document.ask(deadline, "awaitRest", id, atMost.toMillis(), pauses, framed);
    }

    boolean hasNews(Deadline deadline) {
        return document.ask(deadline, "hasNews", id).asBoolean(false);
    }

    /** Gives what {@link PageEffects} words. */
    JsonNode end(Deadline deadline) {
        return document.ask(deadline, "endWatch", id);
    }
}
