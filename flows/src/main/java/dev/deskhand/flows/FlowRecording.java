package dev.deskhand.flows;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.flows.file.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One caller's steps so far. Its calls run one at a time meanwhile, so that each is looked at just before it acts. */
final class FlowRecording {
    private final List<StepRecorder> recorders;
    private final @Nullable String path;
    private final List<FlowStep> steps = new ArrayList<>();
    private final ReentrantLock turn = new ReentrantLock(true);
    private @Nullable StepRecorder actedLast;

    FlowRecording(List<StepRecorder> recorders, @Nullable String path) {
        this.recorders = recorders;
        this.path = path;
    }

    /** Where it was to be saved, if its start said. */
    @Nullable
    String path() {
        return path;
    }

    Result around(Call call, Interceptor.Chain chain) {
        String tool = call.tool().name();
        StepRecorder recorder = call.tool()
                .traits()
                .filter(ToolTraits::recorded)
                .flatMap(traits -> recorders.stream()
                        .filter(one -> one.starter().surface() == traits.surface())
                        .findFirst())
                .orElse(null);
        if (recorder == null || call.arguments().path("dry_run").asBoolean(false)) {
            return chain.proceed(call);
        }
        var _ = call.tool().bind(call.arguments());
        call.turn().await(call.deadline());
        return inTurn(call, () -> {
            Function<Result, List<FlowStep>> draft = prepare(recorder, call);
            Result result = chain.proceed(call);
            if (result.ok() || result.failedWith(Code.EFFECT_UNKNOWN)) {
                String doubt = "when this was recorded, its effect could not be confirmed";
                finish(draft, result, tool).forEach(step -> add(recorder, result.ok() ? step : step.remarking(doubt)));
            }
            return result;
        });
    }

    /** The steps, and after them a check of what the last action brought up, unless the caller made one. */
    List<FlowStep> steps(Call call) {
        return inTurn(call, () -> {
            List<FlowStep> checks = actedLast == null ? List.of() : actedLast.closing(call);
            return Stream.concat(steps.stream(), checks.stream()).toList();
        });
    }

    private void add(StepRecorder recorder, FlowStep step) {
        // One place is kept for the stop, and one for the closing check.
        if (steps.size() < Flow.MOST_STEPS - 2) {
            steps.add(step);
            actedLast = step.tool().equals(FlowStep.CHECK) ? null : recorder;
        } else if (steps.size() == Flow.MOST_STEPS - 2) {
            steps.add(FlowStep.stop("the recording was full, and what followed is missing"));
        }
    }

    /** A failure to look must not fail the call; it leaves a step at which a replay stops. */
    private static Function<Result, List<FlowStep>> prepare(StepRecorder recorder, Call call) {
        try {
            return recorder.prepare(call);
        } catch (Failure failure) {
            return _ -> {
                throw failure;
            };
        }
    }

    private static List<FlowStep> finish(Function<Result, List<FlowStep>> draft, Result result, String tool) {
        try {
            return draft.apply(result);
        } catch (Failure failure) {
            return List.of(FlowStep.stop("a call of " + tool + " could not be recorded: " + failure.reason()));
        }
    }

    private <T> T inTurn(Call call, Supplier<T> work) {
        try {
            while (!turn.tryLock(100, TimeUnit.MILLISECONDS)) {
                call.deadline().check("waiting for an earlier recorded call");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Code.CANCELLED, "the call was interrupted", "repeat it", e);
        }
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }
}
