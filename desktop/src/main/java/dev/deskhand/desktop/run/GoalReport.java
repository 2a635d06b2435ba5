package dev.deskhand.desktop.run;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.judge.JudgeOperation;
import dev.deskhand.ui.tree.Element;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param reason empty where the status says it all
 * @param moves what was done, in a form that holds for another run of the program
 * @param news a selector for what the last step brought up
 */
public record GoalReport(
        Status status,
        String reason,
        List<Step> steps,
        @Nullable Wanted needsText,
        TreeListing listing,
        int judgeRequests,
        long elapsedMs,
        List<Move> moves,
        Optional<String> news) {

    /** The ways that a run ends. */
    public enum Status {
        DONE,
        BLOCKED,
        STALLED,
        NEEDS_TEXT,
        MAX_STEPS,
        DEADLINE,
        INTERRUPTED,
        JUDGE_UNAVAILABLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One choice that was carried out. {@code target} is empty for a wait. */
    public record Step(
            JudgeOperation operation,
            String target,
            double probability,
            boolean changed,
            @Nullable Failure error,
            long judgeMs) {
        public String action() {
            return (operation + " " + target).strip();
        }
    }

    /** A field for which no one input fits. */
    public record Wanted(String ref, String label, List<String> inputKeys) {}

    /**
     * An action that took effect.
     *
     * @param element as it was afterwards
     * @param input the key of {@code text}, for an action that typed it
     */
    public record Move(String selector, ElementAction action, Element element, String input, String text) {
        @Override
        public String toString() {
            return action + " " + selector;
        }
    }

    /** The reply of {@code computer::run}; {@code errors} words a step's failure. */
    public Map<String, Object> facts(Function<Failure, String> errors) {
        var facts = new LinkedHashMap<String, Object>();
        facts.put("status", status.toString());
        if (!reason.isEmpty()) {
            facts.put("reason", reason);
        }
        facts.put("steps", steps.stream().map(step -> factsOf(step, errors)).toList());
        if (needsText != null) {
            facts.put(
                    "needs_text",
                    Map.of("ref", needsText.ref, "label", needsText.label, "input_keys", needsText.inputKeys));
        }
        facts.put("tree", listing.text());
        facts.put("judge_requests", judgeRequests);
        facts.put("elapsed_ms", elapsedMs);
        return facts;
    }

    private static Map<String, Object> factsOf(Step step, Function<Failure, String> errors) {
        var facts = new LinkedHashMap<String, Object>();
        facts.put("operation", step.operation.name());
        if (!step.target.isEmpty()) {
            facts.put("target", step.target);
        }
        facts.put("probability", step.probability);
        facts.put("changed", step.changed);
        if (step.error != null) {
            facts.put("error", errors.apply(step.error));
        }
        facts.put("judge_ms", step.judgeMs);
        return facts;
    }
}
