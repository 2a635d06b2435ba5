package dev.deskhand.flows;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.Failure.Sent;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.CallerTools;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code batch}, which saves model calls: it runs several tools in order, stopping at the first failure. */
public final class BatchFamily implements ToolFamily {
    private static final String NAME = "batch";

    private static final int MAX_IMAGES = 8;

    record Step(
            @Arg(max = 100) String tool, @Arg(orElse = "{}") ObjectNode args) {}

    record Steps(
            @Arg(min = 1, max = 100) List<Step> steps,
            @Arg("Once, after the last step") @Nullable ObserveMode observe,

            @Arg(value = "For all steps together", min = 1, max = 600_000, orElse = "120000")
            int timeoutMs) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String instructions() {
        return "Put steps that need no look in between into one batch call.";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.of(
                        NAME,
                        Tool.Effect.CHANGES,
                        "Run several tools in order, in one call. Stops at the first failure.",
                        Steps.class,
                        BatchFamily::run)
                .in(BatchFamily::lanesOf));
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
        return BatchObservation.around(call, batch.observe(), call.deadline(), observed -> runSteps(steps, observed));
    }

    private static Result runSteps(List<Step> steps, Call call) {
        var results = new ArrayList<Result>();
        for (Step step : steps) {
            Result result = call.deadline().expired()
                    ? Result.of(call.deadline().timeout("running the earlier steps"))
                    : call.tools().runStep(step.tool(), step.args(), call);
            results.add(result);
            call.progress().report(results.size(), steps.size(), step.tool());
            if (!result.ok()) {
                break;
            }
        }
        return report(steps, results);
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
        int surplus = Math.max(0, images.size() - MAX_IMAGES);
        Result whole = new Result(lines.toString(), Map.of("steps", outcomes), images.subList(surplus, images.size()))
                .carrying(results.stream()
                        .flatMap(result -> result.omissions().stream())
                        .toList());
        if (surplus > 0) {
            whole = whole.omitting(
                    Omission.leftOut("all but the last " + MAX_IMAGES + " of " + images.size() + " images", ""));
        }
        Failure last = results.getLast().failure().orElse(null);
        if (last == null) {
            return whole.with("completed", steps.size());
        }
        String reason =
                "step " + results.size() + " of " + steps.size() + " failed, and the steps before it have happened";
        Sent sent = results.size() > 1 && last.sent() == Sent.NOTHING ? Sent.UNKNOWN : last.sent();
        Failure failure = new Failure(last.code(), reason, "go on from that step").withSent(sent);
        return whole.withText(Result.of(failure).text() + "\n" + whole.text())
                .failing(failure)
                .with(Map.of("completed", results.size() - 1, "failed_step", results.size()));
    }
}
