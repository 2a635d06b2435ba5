package dev.deskhand.browser.page;

import dev.deskhand.browser.page.FieldKeyboard.Selection;
import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.browser.page.PageTyping.Job;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Types into a field that is split: a code in several boxes, or a date in sections. Each part is focused in its turn. */
record SegmentTyping(PageAccess access) {
    FieldOutcome code(Job job) {
        List<JsonNode> boxes = job.facts().path("segments").valueStream().toList();
        int room = boxes.stream().mapToInt(box -> box.path("room").asInt()).sum();
        String code = job.text().length() == room ? job.text() : FieldTexts.bare(job.text());
        if (code.length() > room) {
            throw Failure.invalid(
                    "the boxes of " + job + " take " + Texts.count(room, "character") + ", not " + code.length(),
                    "give a code that fits");
        }
        var parts = new ArrayList<String>();
        int at = 0;
        for (JsonNode box : boxes) {
            int end = Math.min(code.length(), at + box.path("room").asInt());
            parts.add(code.substring(at, end));
            at = end;
        }
        return fill(job, parts, String::equals);
    }

    FieldOutcome date(Job job) {
        List<String> units = job.facts()
                .path("segments")
                .valueStream()
                .map(section -> section.path("unit").asString())
                .toList();
        List<String> parts = job.text().isEmpty()
                ? Collections.nCopies(units.size(), "")
                : DateTexts.sections(job.text(), units)
                        .orElseThrow(() -> Failure.invalid(
                                job + " takes a valid " + String.join(", ", units),
                                "give them in that order, or like 2024-12-31, 23:59 or 2024-12-31T23:59"));
        return fill(
                job,
                parts,
                (given, held) -> given.isEmpty()
                        ? !held.matches("\\d+")
                        : given.replaceFirst("^0+(?=.)", "").equalsIgnoreCase(held.replaceFirst("^0+(?=.)", "")));
    }

    private FieldOutcome fill(Job job, List<String> parts, BiPredicate<String, String> same) {
        List<Integer> ids = job.facts()
                .path("segments")
                .valueStream()
                .map(segment -> segment.path("id").asInt())
                .toList();
        boolean boxes = job.kind().equals("boxes");
        Optional<List<String>> held = values(access, job, ids);
        // A day is refused while the month is a shorter one, and so may need a second turn.
        for (int turn = 0; turn < (boxes ? 1 : 2); turn++) {
            for (int index = 0; index < ids.size() && held.isPresent(); index++) {
                String part = parts.get(index);
                if (same.test(part, held.get().get(index))) {
                    continue;
                }
                var segment = new PageElement(
                        job.field().document(), ids.get(index), job.field().frame());
                try (FieldKeyboard keyboard = job.focus(access, segment, boxes ? Selection.ALL : Selection.KEPT)) {
                    keyboard.write(part.matches("(?i)[ap]m") && !boxes ? part.substring(0, 1) : part, TypingMode.KEYS);
                }
                held = values(access, job, ids);
            }
        }
        Predicate<List<String>> right =
                now -> IntStream.range(0, ids.size()).allMatch(index -> same.test(parts.get(index), now.get(index)));
        held = FieldKeyboard.awaiting(access, Duration.ofMillis(150), () -> values(access, job, ids), right);
        if (held.isEmpty()) {
            return FieldOutcome.UNREAD;
        } else if (right.test(held.get())) {
            return FieldOutcome.held(
                    again -> values(again, job, ids).filter(right).isPresent());
        } else if (boxes && held.get().stream().allMatch(String::isEmpty)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the boxes of " + job + " are empty after the code was typed: the page refused it, or has sent it",
                    "see the page with browse_snapshot");
        }
        return FieldOutcome.doubtful(Verdict.DAMAGED, "The page changed or refused a part of it; check the field.");
    }

    private static Optional<List<String>> values(PageAccess access, Job job, List<Integer> ids) {
        return access.askDocument(job.field().document(), "segmentValues", ids)
                .map(all -> all.valueStream().map(JsonNode::asString).toList());
    }
}
