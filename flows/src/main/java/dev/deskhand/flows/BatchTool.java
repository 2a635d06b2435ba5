package dev.deskhand.flows;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.CallerTools;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs several tools in order within one call, stopping at the first failure. */
final class BatchTool {
    private static final String NAME = "batch";
    private static final String OBSERVE = "observe";
    private static final int MAX_IMAGES = 8;

    record Step(
            @Arg(max = 100) String tool, @Arg(orElse = "{}") ObjectNode args) {}

    enum Observe {
        NONE,
        CHANGES,
        SCREENSHOT
    }

    record Steps(
            @Arg(min = 1, max = 100) List<Step> steps,
            @Arg("Once, after the last step") @Nullable Observe observe,

            @Arg(value = "For all steps together", min = 1, max = 600_000, orElse = "120000")
            int timeoutMs) {}

    private BatchTool() {}

    static Tool<Steps> tool() {
        return Tool.of(
                        NAME,
                        Tool.Effect.CHANGES,
                        "Run several tools in order, in one call. Stops at the first failure.",
                        Steps.class,
                        BatchTool::run)
                .in(BatchTool::lanesOf);
    }

    /** Keeps a batch in order with the caller's other calls as if each step had arrived by itself. */
    private static CallOrdering lanesOf(JsonNode arguments, CallerTools tools) {
        CallOrdering ordering = CallOrdering.NONE;
        try {
            for (Step step : RecordSchema.of(Steps.class).read(arguments).steps()) {
                if (!step.tool().equals(NAME)) {
                    ordering = ordering.and(tools.named(step.tool()).lanes().apply(step.args(), tools));
                }
            }
        } catch (SchemaMismatch | Failure _) {
            // Reported when the batch reaches it.
        }
        return ordering;
    }

    private static Result run(Steps batch, Call call) {
        List<Step> steps = batch.steps();
        if (steps.stream().anyMatch(step -> step.tool().equals(NAME))) {
            throw Failure.invalid("a batch cannot hold a batch", "list its steps directly");
        }
        var results = new ArrayList<Result>();
        BatchObservation sequel = batch.observe() == null || batch.observe() == Observe.NONE
                ? BatchObservation.NONE
                : new BatchObservation(batch.observe().name().toLowerCase(Locale.ROOT));
        int observer = sequel.observe().isEmpty() ? -1 : lastObserver(steps, call.tools());
        for (Step step : steps) {
            Result result = call.deadline().expired()
                    ? Result.of(call.deadline().timeout("running the earlier steps"))
                    : runStep(step, results.size() == observer, call.withSequel(sequel));
            results.add(result);
            call.progress().report(results.size(), steps.size(), step.tool());
            if (!result.ok()) {
                break;
            }
        }
        Result whole = sequel.conclude(report(steps, results), call.deadline());
        return sequel.observe().isPresent() && observer < 0
                ? whole.plusLine("Not observed: no step is a desktop or browser action.")
                : whole;
    }

    private static Result runStep(Step step, boolean observes, Call call) {
        if (!observes || step.args().hasNonNull(OBSERVE)) {
            return call.tools().runStep(step.tool(), step.args(), call);
        }
        call.sequel().lend(true);
        try {
            ObjectNode args =
                    step.args().deepCopy().put(OBSERVE, call.sequel().observe().orElseThrow());
            return call.tools().runStep(step.tool(), args, call);
        } finally {
            call.sequel().lend(false);
        }
    }

    /** The index of the last step whose tool takes {@code observe}, or -1. */
    private static int lastObserver(List<Step> steps, CallerTools tools) {
        int last = -1;
        try {
            for (int i = 0; i < steps.size(); i++) {
                if (tools.named(steps.get(i).tool()).shape().fields().stream()
                        .anyMatch(field -> field.name().equals(OBSERVE))) {
                    last = i;
                }
            }
        } catch (Failure _) {
            // Reported when the batch reaches it.
        }
        return last;
    }

    private static Result report(List<Step> steps, List<Result> results) {
        var lines = new StringJoiner("\n");
        var outcomes = new ArrayList<Map<String, Object>>();
        for (int i = 0; i < steps.size(); i++) {
            String tool = Texts.oneLine(steps.get(i).tool());
            if (i < results.size()) {
                Result result = results.get(i);
                lines.add((i + 1) + ". " + (result.ok() ? "" : tool + ": ") + result.text());
                outcomes.add(
                        Map.of("tool", tool, "status", result.ok() ? "ok" : "failed", "metadata", result.metadata()));
            } else {
                lines.add((i + 1) + ". " + tool + ": skipped");
                outcomes.add(Map.of("tool", tool, "status", "skipped"));
            }
        }
        List<Result.Image> images =
                results.stream().flatMap(result -> result.images().stream()).toList();
        if (images.size() > MAX_IMAGES) {
            lines.add("Only the last " + MAX_IMAGES + " of " + images.size() + " images are attached.");
            images = images.subList(images.size() - MAX_IMAGES, images.size());
        }
        Result last = results.getLast();
        var whole = new Result(lines.toString(), Map.of("steps", outcomes), images);
        if (last.ok()) {
            return whole.with("completed", steps.size());
        }
        Object code = last.metadata().get("code");
        return whole.withText("Error: " + code + ": step " + results.size() + " of " + steps.size()
                        + " failed, and the steps before it have happened; go on from that step.\n" + lines)
                .with("error", true)
                .with("code", code)
                .with(Map.of("completed", results.size() - 1, "failed_step", results.size()));
    }
}
