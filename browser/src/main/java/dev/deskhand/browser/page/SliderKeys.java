package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.page.FieldKeyboard.Selection;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.keys.NamedKey;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Sets a slider that a page draws itself by its keys, whose steps it learns by pressing them. */
record SliderKeys(PageAccess access, PageTyping.Job job) {
    private static final Duration FOR_STEP = Duration.ofMillis(400);

    /** The slider is read again after so many presses, since its steps may differ along the way. */
    private static final int MOST_AT_ONCE = 50;

    /** A way of more steps than this is begun with the page keys. */
    private static final int FAR = 20;

    private static final double TOLERANCE = 1e-6;

    FieldOutcome set() {
        String text = job.text().strip();
        if (!text.matches("-?\\d{1,15}(\\.\\d{1,15})?")) {
            throw Failure.invalid(job + " is a slider", "give it a number");
        }
        double wanted = Double.parseDouble(text);
        JsonNode state = access.ask(job.field(), "sliderState");
        JsonNode least = state.path("least");
        JsonNode most = state.path("most");
        if (least.isNumber() && most.isNumber() && (wanted < least.asDouble() || wanted > most.asDouble())) {
            throw Failure.invalid(
                    job + " does not take that value",
                    "give a number from " + plain(least.asDouble()) + " to " + plain(most.asDouble()));
        }
        Optional<Double> reached;
        try (FieldKeyboard _ = job.focus(access, job.field(), Selection.KEPT)) {
            double start = state.path("now").asDouble();
            boolean upright = state.path("upright").asBoolean(false);
            NamedKey more = upright ? NamedKey.UP : NamedKey.RIGHT;
            NamedKey less = upright ? NamedKey.DOWN : NamedKey.LEFT;
            reached = approach(start, wanted, more, less, FAR)
                    .flatMap(now -> same(now, wanted)
                            ? Optional.of(now)
                            : approach(now, wanted, NamedKey.PAGE_UP, NamedKey.PAGE_DOWN, Integer.MAX_VALUE))
                    .flatMap(now -> approach(now, wanted, more, less, Integer.MAX_VALUE));
        }
        if (reached.isEmpty()) {
            return FieldOutcome.UNREAD;
        } else if (!same(reached.get(), wanted)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    job + " is at " + plain(reached.get()) + ", and its keys bring it no nearer",
                    "give a value that lies on its steps, or move it with browse_drag");
        }
        return FieldOutcome.held(FieldCheck.of(
                job.target(),
                job.field(),
                (again, handle) ->
                        same(again.ask(handle, "sliderState").path("now").asDouble(), wanted)));
    }

    /** Gives the value at which these keys help no more, or at which the rest would take more than {@code mostSteps}. */
    private Optional<Double> approach(double start, double wanted, NamedKey more, NamedKey less, int mostSteps) {
        double now = start;
        int presses = 1;
        boolean reversed = false;
        for (boolean first = true; !same(now, wanted); first = false) {
            Optional<Double> next = press((wanted > now) != reversed ? more : less, presses, now);
            if (next.isEmpty()) {
                return next;
            }
            double step = (next.get() - now) / presses * Math.signum(wanted - now);
            boolean nearer = Math.abs(wanted - next.get()) < Math.abs(wanted - now);
            now = next.get();
            if (first && step <= 0) {
                // It runs the other way, as on a page that is read from the right.
                reversed = true;
                continue;
            }
            long left = step > 0 ? (long) (Math.abs(wanted - now) / step + TOLERANCE) : 0;
            if (!nearer || left == 0 || left > mostSteps) {
                break;
            }
            presses = (int) Math.min(left, MOST_AT_ONCE);
        }
        return Optional.of(now);
    }

    private Optional<Double> press(NamedKey key, int times, double before) {
        List<PageInput> strokes = Collections.nCopies(times, PageInput.tap(key)).stream()
                .flatMap(List::stream)
                .toList();
        access.deliver(strokes, job.field().document());
        return FieldKeyboard.awaiting(
                access,
                FOR_STEP,
                () -> new PageFields(access)
                        .askUnlessGone(job.field(), "sliderState")
                        .map(state -> state.path("now").asDouble()),
                now -> !same(now, before));
    }

    private static boolean same(double one, double other) {
        return Math.abs(one - other) < TOLERANCE;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
