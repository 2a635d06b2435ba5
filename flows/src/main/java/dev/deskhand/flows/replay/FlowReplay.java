package dev.deskhand.flows.replay;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.InputPlaceholders;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of a flow. Every step is a tool call of its caller, under that caller's gates, policy and emergency stop. */
public final class FlowReplay {
    private static final String SESSION = "session_id";
    private static final String WINDOW = "window";

    /** The arguments that name a place, each with the prefix of the coordinates that it becomes. */
    private static final Map<String, String> PLACES = Map.of("at", "", "from", "from_", "to", "to_");

    /**
     * The first step that no longer fits.
     *
     * @param number from 1
     * @param picture the result of a screenshot taken then, which may itself have failed
     */
    public record FailedStep(int number, Flow.Entry step, Code code, String cause, Result picture) {}

    private record Stop(@Arg String reason) {}

    private final Flow flow;
    private final ToolConnection connection;
    private final Duration patience;
    private final Map<String, String> inputs = new HashMap<>();
    private final Map<String, String> sessions = new HashMap<>();

    /** Checks the inputs and every step's arguments, so that a slip on the last line is met before the first step runs. */
    public FlowReplay(Flow flow, Map<String, String> given, ToolConnection connection, Duration patience) {
        this.flow = flow;
        this.connection = connection;
        this.patience = patience;
        given.keySet().stream()
                .filter(name -> !flow.inputs().containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw Failure.invalid(
                            "the flow has no input " + Texts.quote(Texts.cut(name, 64)),
                            flow.inputs().isEmpty()
                                    ? "leave it out"
                                    : "its inputs are "
                                            + String.join(", ", flow.inputs().keySet()));
                });
        flow.inputs()
                .forEach((name, usual) -> inputs.put(
                        name,
                        Optional.ofNullable(given.get(name))
                                .or(() -> usual)
                                .orElseThrow(() -> Failure.invalid(
                                        "input " + name + " has no default",
                                        "give it with --input " + name + "=TEXT, or in the variable "
                                                + variableOf(name)))));
        flow.steps().forEach(this::validate);
    }

    /** The environment variable that can hold an input, which keeps a secret off the command line. */
    public static String variableOf(String input) {
        return "DESKHAND_INPUT_" + input.toUpperCase(Locale.ROOT);
    }

    /** {@code done} hears of each step that succeeded. */
    public Optional<FailedStep> run(Consumer<Flow.Entry> done) {
        int number = 0;
        for (Flow.Entry step : flow.steps()) {
            number++;
            ObjectNode arguments = InputPlaceholders.filled(step.tool(), step.arguments(), inputs);
            String label = Optional.ofNullable(arguments.remove(SESSION))
                    .map(id -> id.asString(""))
                    .orElse("");
            boolean starts = step.tool().equals("computer_start");
            ObjectNode session = label.isEmpty() || starts
                    ? Json.object()
                    : Json.object().put(SESSION, sessions.getOrDefault(label, label));
            Duration wait = Duration.ofMillis(arguments.path("timeout_ms").asLong(patience.toMillis()));
            try {
                JsonNode outcome =
                        take(step.tool(), arguments, new ReplayCalls(connection, session, Deadline.after(wait)));
                if (starts) {
                    sessions.put(label, outcome.path(SESSION).asString());
                }
            } catch (Failure failure) {
                return Optional.of(new FailedStep(
                        number, step, failure.code(), causeOf(failure), picture(step.tool(), arguments, session)));
            }
            done.accept(step);
        }
        return Optional.empty();
    }

    private JsonNode take(String tool, ObjectNode arguments, ReplayCalls calls) {
        if (tool.equals(FlowStep.STOP)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    RecordSchema.of(Stop.class).read(arguments).reason(),
                    "");
        } else if (tool.equals(FlowStep.CHECK)) {
            calls.check(RecordSchema.of(ReplayCalls.Check.class).read(arguments));
            return Json.object();
        } else if (tool.startsWith("browse_")) {
            // A page's tools wait for their target by themselves, for as long as they are told to.
            if (!arguments.has("timeout_ms")
                    && (tool.equals("browse_wait") || arguments.has("target") || arguments.has("from"))) {
                arguments.put("timeout_ms", patience.toMillis());
            }
            return calls.call(tool, arguments);
        }
        JsonNode window = arguments.has(WINDOW)
                ? calls.window(RecordSchema.of(ReplayCalls.WindowName.class).read(arguments.remove(WINDOW)))
                : null;
        if (window != null) {
            arguments.set("window_id", window.path("id"));
        }
        PLACES.forEach((key, prefix) -> {
            if (arguments.has(key)) {
                calls.locate(
                        RecordSchema.of(ReplayCalls.Place.class).read(arguments.remove(key)),
                        window,
                        prefix,
                        arguments);
            }
        });
        return tool.equals("computer_act")
                ? calls.retrying(() -> calls.call(tool, arguments))
                : calls.call(tool, arguments);
    }

    private void validate(Flow.Entry step) {
        String tool = step.tool();
        try {
            ObjectNode arguments = InputPlaceholders.filled(tool, step.arguments(), inputs);
            if (tool.equals(FlowStep.STOP) || tool.equals(FlowStep.CHECK)) {
                Class<? extends Record> type = tool.equals(FlowStep.STOP) ? Stop.class : ReplayCalls.Check.class;
                var _ = RecordSchema.of(type).read(arguments);
                return;
            }
            Tool<?> known = connection.named(tool);
            if (!(tool.startsWith("computer_") || tool.startsWith("browse_"))
                    || tool.equals("computer_run")
                    || tool.equals("computer_find")) {
                throw Failure.invalid(
                        tool + " cannot be a step", "use check, or a computer_ or browse_ tool that needs no model");
            }
            var _ = known.shape().read(tool.startsWith("computer_") ? withStandIns(tool, arguments) : arguments);
        } catch (SchemaMismatch mismatch) {
            Failure failure = mismatch.toFailure();
            throw flow.wrong(
                    mismatch.path().stream().findFirst().map(step.lines()::get).orElse(step.line()),
                    failure.reason(),
                    failure.nextStep());
        } catch (Failure failure) {
            throw flow.wrong(step.line(), failure.reason(), failure.nextStep());
        }
    }

    /** The arguments with any numbers in the place of windows and places, which are found only when the step's turn comes. */
    private static ObjectNode withStandIns(String tool, ObjectNode arguments) {
        boolean inWindow = arguments.has(WINDOW);
        if (inWindow) {
            var _ = part(ReplayCalls.WindowName.class, WINDOW, arguments);
            arguments.put("window_id", 1);
        }
        PLACES.forEach((key, prefix) -> {
            if (arguments.has(key)) {
                if (part(ReplayCalls.Place.class, key, arguments).selector() == null && !inWindow) {
                    throw Failure.invalid(key + " has neither a selector nor a window to lie in", "add one");
                }
                arguments.put(prefix + "x", 0).put(prefix + "y", 0);
            }
        });
        return tool.equals("computer_start") ? arguments.without(SESSION) : arguments;
    }

    private static <R extends Record> R part(Class<R> type, String key, ObjectNode arguments) {
        try {
            return RecordSchema.of(type).read(arguments.remove(key));
        } catch (SchemaMismatch mismatch) {
            throw mismatch.under(key);
        }
    }

    /** A tool's next step is advice for a model, but for the names that it found nearby. */
    private String causeOf(Failure failure) {
        String cause = failure.reason()
                + (failure.nextStep().matches("(?s).*\\b(computer_|browse_|timeout_ms|ref\\b(?!=)).*|")
                        ? ""
                        : "; " + failure.nextStep());
        for (var input : flow.inputs().entrySet()) {
            String value = requireNonNull(inputs.get(input.getKey()));
            if (input.getValue().isEmpty() && value.length() > 2) {
                cause = cause.replace(value, "${" + input.getKey() + "}");
            }
        }
        return cause.replaceAll(" ?\\[ref=\\w+]", "");
    }

    private Result picture(String tool, ObjectNode arguments, ObjectNode session) {
        if (tool.equals("computer_start")) {
            return Result.of("No desktop was started.");
        }
        return tool.startsWith("browse_")
                ? connection.call("browse_screenshot", Json.object().set("page", arguments.get("page")))
                : connection.call("computer_screenshot", session);
    }
}
