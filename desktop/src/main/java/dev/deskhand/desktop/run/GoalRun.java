package dev.deskhand.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.desktop.judge.JudgeDecision;
import dev.deskhand.desktop.judge.JudgeOperation;
import dev.deskhand.desktop.judge.JudgeQuestion;
import dev.deskhand.desktop.run.GoalReport.Status;
import dev.deskhand.desktop.run.GoalReport.Step;
import dev.deskhand.desktop.run.TreeListing.Row;
import dev.deskhand.desktop.selector.SelectorWriter;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run: read, ask, read again, act once, wait for the effect. */
public final class GoalRun {
    private static final double LEAST_CONFIDENCE = 0.4;
    private static final int MOST_FRUITLESS = 3;
    private static final int RECALLED_STEPS = 10;
    private static final Duration LEAST_FOR_JUDGE = Duration.ofSeconds(1);
    private static final Duration EFFECT = Duration.ofSeconds(2);

    /** After these the program is in a known state, so the judge can try another way. */
    private static final Set<Code> HARMLESS =
            EnumSet.of(Code.NOT_SUPPORTED, Code.INVALID_ARGUMENTS, Code.NOT_ACTIONABLE);

    private record End(Status status, String reason) {}

    private final Goal goal;
    private final ProgramView view;
    private final GoalActions actions;
    private final GoalJudge judge;
    private final Progress progress;
    private final Deadline outer;
    private final Deadline budget;
    private final GoalInputs inputs;
    private final ElementScope program;
    private final long startNanos = System.nanoTime();
    private final List<Step> steps = new ArrayList<>();
    private final List<JudgeQuestion.Past> history = new ArrayList<>();
    private final List<GoalReport.Move> moves = new ArrayList<>();
    private TreeListing listing;
    private TreeListing beforeLastMove;
    private GoalReport.@Nullable Wanted wanted;
    private int requests;
    private int fruitless;
    private String lastFruitless = "";
    private boolean doneBefore;

    /**
     * Makes the first read, whose failure is thrown.
     *
     * @param outer outlasts the goal's own limit, so that no action is cut in half by that
     */
    public GoalRun(
            Goal goal, ProgramView view, GoalActions actions, GoalJudge judge, Progress progress, Deadline outer) {
        this.goal = goal;
        this.view = view;
        this.actions = actions;
        this.judge = judge;
        this.progress = progress;
        this.outer = outer;
        budget = outer.within(Duration.ofMillis(goal.timeoutMs()));
        inputs = new GoalInputs(goal.inputs());
        listing = view.read(goal.program(), outer);
        beforeLastMove = listing;
        // Another program of the same name must not take this one's place.
        program = listing.tree().pid() == 0
                ? goal.program()
                : new ElementScope.AppWithPid(listing.tree().pid());
    }

    public GoalReport run() {
        End end = null;
        try {
            while (end == null) {
                end = turn();
            }
        } catch (Failure failure) {
            end = new End(
                    failure.code() == Code.TIMEOUT && budget.expired() ? Status.DEADLINE : Status.INTERRUPTED,
                    failure.reason());
        }
        Optional<String> news = SelectorWriter.ofNews(
                beforeLastMove.tree().root(), listing.tree().root());
        long elapsed = millisSince(startNanos);
        return new GoalReport(end.status, end.reason, steps, wanted, listing, requests, elapsed, moves, news);
    }

    private @Nullable End turn() {
        requireUndisturbed();
        if (steps.size() >= goal.maxSteps() || requests >= 2 * goal.maxSteps()) {
            return new End(Status.MAX_STEPS, "");
        } else if (budget.remaining().compareTo(LEAST_FOR_JUDGE) < 0) {
            return new End(Status.DEADLINE, "");
        }
        JudgeQuestion question = question();
        long asked = System.nanoTime();
        JudgeDecision decision;
        try {
            requests++;
            decision = judge.decide(question, budget);
        } catch (Failure failure) {
            requireUndisturbed();
            return budget.expired()
                    ? new End(Status.DEADLINE, "")
                    : new End(Status.JUDGE_UNAVAILABLE, failure.reason() + "; " + failure.nextStep());
        }
        long judgeMs = millisSince(asked);
        requireUndisturbed();
        JudgeOperation operation = decision.operation();
        if (operation == JudgeOperation.DONE) {
            return confirmDone();
        } else if (operation == JudgeOperation.BLOCKED) {
            return new End(
                    Status.BLOCKED,
                    decision.remark().isBlank() ? "" : "the judge says " + Texts.quote(decision.remark()));
        } else if (decision.confidence() < LEAST_CONFIDENCE) {
            String doubt = String.format(
                    Locale.ROOT, "the judge's confidence in %s is only %.2f", operation, decision.confidence());
            return new End(Status.BLOCKED, doubt);
        } else if (operation == JudgeOperation.WAIT) {
            boolean changed = awaitChange(listing);
            note(decision, null, changed, null, judgeMs);
            return changed ? tally(true, "") : null;
        }
        return act(
                decision, requireNonNull(JudgeCandidates.of(operation, listing).get(decision.target())), judgeMs);
    }

    private @Nullable End confirmDone() {
        TreeListing judged = listing;
        if (!doneBefore) {
            doneBefore = true;
            read();
        }
        return listing.readsTheSameAs(judged) ? new End(Status.DONE, "") : null;
    }

    private @Nullable End act(JudgeDecision decision, Row chosen, long judgeMs) {
        JudgeOperation operation = decision.operation();
        String attempt = operation + " " + chosen.element().id();
        if (attempt.equals(lastFruitless)) {
            return new End(Status.STALLED, "the judge chose again the step that had just changed nothing");
        }
        read();
        // A dialog may have opened in front of it meanwhile.
        Row row = listing.again(chosen)
                .filter(found -> JudgeCandidates.of(operation, listing).containsKey(found.ref()))
                .orElse(null);
        if (row == null) {
            return null;
        }
        Element element = row.element();
        Optional<String> key =
                operation == JudgeOperation.TYPE_TEXT ? inputs.keyFor(element, listing) : Optional.empty();
        if (operation == JudgeOperation.TYPE_TEXT && key.isEmpty()) {
            wanted = new GoalReport.Wanted(row.ref(), row.label(), inputs.keys());
            return new End(Status.NEEDS_TEXT, "");
        }
        TreeListing before = listing;
        Failure error = null;
        try {
            perform(element, key);
        } catch (Failure failure) {
            if (failure.code() == Code.STALE_REF) {
                read();
                return null;
            } else if (!HARMLESS.contains(failure.code())) {
                note(decision, row, false, failure, judgeMs);
                throw failure;
            }
            error = failure;
        }
        // A program that cannot be read after an action has changed, if only by ending.
        boolean changed = true;
        try {
            changed = error == null ? awaitChange(before) : read().showsEffectSince(before);
        } finally {
            note(decision, row, changed, error, judgeMs);
        }
        return tally(changed, attempt);
    }

    private void perform(Element element, Optional<String> key) {
        ElementAction action = key.isPresent() ? ElementAction.SET_VALUE : actions.actionFor(element, outer);
        String text = key.map(inputs::value).orElse("");
        key.ifPresent(name -> inputs.typed(element, name));
        requireUndisturbed();
        ElementActionResult outcome = actions.perform(element, action, text, outer);
        moves.add(new GoalReport.Move(
                SelectorWriter.of(element, listing.tree().root()), action, outcome.element(), key.orElse(""), text));
        beforeLastMove = listing;
    }

    private @Nullable End tally(boolean changed, String attempt) {
        fruitless = changed ? 0 : fruitless + 1;
        lastFruitless = changed ? "" : attempt;
        return fruitless < MOST_FRUITLESS
                ? null
                : new End(Status.STALLED, MOST_FRUITLESS + " steps in a row changed nothing");
    }

    private boolean awaitChange(TreeListing before) {
        return actions.reader().until(() -> read().showsEffectSince(before), budget.within(EFFECT), outer);
    }

    private TreeListing read() {
        requireUndisturbed();
        listing = view.read(program, outer);
        return listing;
    }

    private void requireUndisturbed() {
        outer.checkCancelled();
        view.disturbance().ifPresent(what -> {
            throw new Failure(Code.CANCELLED, what, "read the program again");
        });
    }

    /** The judge is told only an error's code, since its words may quote the field. */
    private void note(
            JudgeDecision decision, @Nullable Row row, boolean changed, @Nullable Failure error, long judgeMs) {
        JudgeOperation operation = decision.operation();
        String target = row == null ? "" : Texts.wellFormed(row.label());
        steps.add(new Step(operation, target, decision.probability(), changed, error, judgeMs));
        String action =
                operation + (row == null ? "" : " " + row.masked(inputs::masked).label());
        history.add(new JudgeQuestion.Past(
                action, changed, error == null ? null : error.code().wireName()));
        progress.report(steps.size(), (int) goal.maxSteps(), action);
    }

    private JudgeQuestion question() {
        var targets = new EnumMap<JudgeOperation, Map<String, String>>(JudgeOperation.class);
        for (JudgeOperation operation : List.of(JudgeOperation.CLICK, JudgeOperation.TYPE_TEXT)) {
            var labels = new LinkedHashMap<String, String>();
            JudgeCandidates.of(operation, listing)
                    .forEach((ref, row) ->
                            labels.put(ref, row.masked(inputs::masked).label()));
            targets.put(operation, labels);
        }
        return new JudgeQuestion(
                inputs.masked(goal.text()),
                listing.masked(inputs::masked).text(),
                listing.rows().stream().anyMatch(row -> row.element().is(ElementState.BUSY)),
                inputs.keys(),
                List.copyOf(history.subList(Math.max(0, history.size() - RECALLED_STEPS), history.size())),
                targets);
    }

    private static long millisSince(long nanos) {
        return Duration.ofNanos(System.nanoTime() - nanos).toMillis();
    }
}
