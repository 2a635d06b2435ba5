package dev.deskhand.browser.page;

import dev.deskhand.browser.page.PageTyping.Job;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Sets a date field that takes no keys, by turning the pages of its calendar and clicking the day. */
record CalendarPopups(PageAccess access) {
    /** A hundred years, by months. */
    private static final int MOST_TURNS = 1200;

    private static final Duration FOR_CALENDAR = Duration.ofSeconds(2);

    FieldOutcome pick(Job job) {
        var pointer = new PagePointer(access);
        var fields = new PageFields(access);
        pointer.click(job.target(), job.field());
        String shownBefore = "";
        for (int turn = 0; turn < MOST_TURNS; turn++) {
            String last = shownBefore;
            JsonNode page = FieldKeyboard.awaiting(
                            access,
                            FOR_CALENDAR,
                            () -> fields.askUnlessGone(job.field(), "calendarPage", job.text()),
                            now -> now.has("shows")
                                    && !now.path("shows").asString().equals(last))
                    .orElse(null);
            if (page == null) {
                return FieldOutcome.UNREAD;
            } else if (!page.has("shows")) {
                throw refusal(job, "is read-only, and a click on it showed no calendar that names its days");
            } else if (page.path("disabled").asBoolean(false)) {
                throw refusal(job, "has that day disabled in its calendar, which is now open");
            } else if (!page.has("next") || page.path("shows").asString().equals(last)) {
                throw refusal(job, "has a calendar, now open, that does not turn to that day");
            }
            var next = new PageElement(
                    job.field().document(),
                    page.path("next").asInt(),
                    job.field().frame());
            access.retrying(() -> pointer.click(job.target(), next));
            if (page.path("isDay").asBoolean(false)) {
                return readBack(job);
            }
            shownBefore = page.path("shows").asString();
        }
        throw refusal(job, "has a calendar, now open, that does not turn to that day");
    }

    private FieldOutcome readBack(Job job) {
        String day = Integer.toString(DateTexts.parse(job.text()).orElseThrow().getDayOfMonth());
        String showsDay = "(?s)(.*\\D)?0?" + day + "(\\D.*)?";
        Optional<String> held = FieldKeyboard.awaiting(
                access,
                FOR_CALENDAR,
                () -> new PageFields(access)
                        .askUnlessGone(job.field(), "contentOf")
                        .map(JsonNode::asString),
                now -> now.matches(showsDay) && !now.equals(job.before()));
        if (held.filter(now -> !now.matches(showsDay)).isPresent()) {
            throw refusal(job, "does not show the day that was clicked in its calendar");
        }
        return held.map(now -> FieldOutcome.held(job.checking(now, String::equals)))
                .orElse(FieldOutcome.UNREAD);
    }

    private static Failure refusal(Job job, String why) {
        return new Failure(Code.NOT_ACTIONABLE, job + " " + why, "see the page with browse_snapshot");
    }
}
