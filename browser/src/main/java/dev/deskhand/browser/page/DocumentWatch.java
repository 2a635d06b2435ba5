package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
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

    static DocumentWatch begin(FrameDocument document, boolean framed, Start start, Deadline deadline) {
        JsonNode begun = document.ask(deadline, "beginWatch", start == Start.COMPARING, start == Start.LATE);
        if (begun.hasNonNull("timerEvent")) {
            document.runInPage(
                    PageScripts.TIMERS + "('" + begun.path("timerEvent").asString() + "')", deadline);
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
