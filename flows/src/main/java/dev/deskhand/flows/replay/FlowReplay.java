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
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.core.tool.ToolTraits.Replay;
import dev.deskhand.core.tool.ToolTraits.Surface;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.InputPlaceholders;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of a flow. Every step is a tool call of its caller, under that caller's gates, policy and emergency stop. */
public final class FlowReplay {
    private static final String SESSION = "session_id";
    private static final String WINDOW = "window";
    private static final String VIA = "via";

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

    /**
     * A step that has been checked, with its inputs put in.
     *
     * @param arguments without its window and places, which are found only when its turn comes
     * @param places by the prefix of the coordinates that each becomes
     */
    private record Ready(
            Flow.Entry entry,
            Surface surface,
            Replay replay,
            ObjectNode arguments,
            ReplayCalls.@Nullable WindowName window,
            Map<String, ReplayCalls.Place> places) {}

    private final Flow flow;
    private final ToolConnection connection;
    private final Duration patience;
    private final Map<String, String> inputs = new HashMap<>();
    private final Map<String, String> sessions = new HashMap<>();
    private final List<Ready> steps;

    /** Checks the inputs and every step's arguments, so that a slip on the last line is met before the first step runs. */
    public FlowReplay(Flow flow, Map<String, String> given, ToolConnection connection, Duration patience) {
        this.flow = flow;
        this.connection = connection;
        this.patience = patience;
        for (String name : given.keySet()) {
            if (!flow.inputs().containsKey(name)) {
                String known = String.join(", ", flow.inputs().keySet());
                throw Failure.invalid(
                        "the flow has no input " + Texts.quote(name, 64),
                        known.isEmpty() ? "leave it out" : "its inputs are " + known);
            }
        }
        flow.inputs().forEach((name, usual) -> {
            String value = given.getOrDefault(name, usual.orElse(null));
            if (value == null) {
                throw Failure.invalid(
                        "input " + name + " has no default",
                        "give it with --input " + name + "=TEXT, or in the variable " + variableOf(name));
            }
            inputs.put(name, value);
        });
        steps = flow.steps().stream().map(this::validate).toList();
    }

    /** The environment variable that can hold an input, which keeps a secret off the command line. */
    public static String variableOf(String input) {
        return "DESKHAND_INPUT_" + input.toUpperCase(Locale.ROOT);
    }

    /** {@code done} hears of each step that succeeded. */
    public Optional<FailedStep> run(Consumer<Flow.Entry> done) {
        int number = 0;
        for (Ready step : steps) {
            number++;
            ObjectNode arguments = step.arguments.deepCopy();
            String label = Optional.ofNullable(arguments.remove(SESSION))
                    .map(id -> id.asString(""))
                    .orElse("");
            boolean starts = step.replay == Replay.STARTS_SESSION;
            ObjectNode session = label.isEmpty() || starts
                    ? Json.object()
                    : Json.object().put(SESSION, sessions.getOrDefault(label, label));
            Duration wait = Duration.ofMillis(arguments.path("timeout_ms").asLong(patience.toMillis()));
            try {
                JsonNode outcome = take(step, arguments, new ReplayCalls(connection, session, Deadline.after(wait)));
                if (starts) {
                    sessions.put(label, outcome.path(SESSION).asString());
                }
            } catch (Failure failure) {
                return Optional.of(
                        new FailedStep(number, step.entry, failure.code(), causeOf(failure), picture(step, session)));
            }
            done.accept(step.entry);
        }
        return Optional.empty();
    }

    private JsonNode take(Ready step, ObjectNode arguments, ReplayCalls calls) {
        String tool = step.entry.tool();
        if (tool.equals(FlowStep.STOP)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    RecordSchema.of(Stop.class).read(arguments).reason(),
                    "");
        } else if (tool.equals(FlowStep.CHECK)) {
            calls.check(RecordSchema.of(ReplayCalls.Check.class).read(arguments));
            return Json.object();
        } else if (step.surface == Surface.DESKTOP) {
            return calls.retrying(() -> {
                JsonNode window = step.window == null ? null : calls.window(step.window);
                if (window != null) {
                    arguments.set("window_id", window.path("id"));
                }
                step.places.forEach((prefix, place) -> calls.locate(place, window, prefix, arguments));
                return calls.call(tool, withPath(arguments));
            });
        } else if (step.replay == Replay.TIMED && !arguments.has("timeout_ms")) {
            arguments.put("timeout_ms", patience.toMillis());
        }
        return calls.call(tool, arguments);
    }

    private Ready validate(Flow.Entry step) {
        String tool = step.tool();
        try {
            if (tool.equals(FlowStep.STOP) || tool.equals(FlowStep.CHECK)) {
                Class<? extends Record> type = tool.equals(FlowStep.STOP) ? Stop.class : ReplayCalls.Check.class;
                ObjectNode arguments = InputPlaceholders.filled(Surface.DESKTOP, step.arguments(), inputs);
                var _ = RecordSchema.of(type).read(arguments);
                return new Ready(step, Surface.DESKTOP, Replay.PLAIN, arguments, null, Map.of());
            }
            Tool<?> known = connection.named(tool);
            ToolTraits traits = known.traits()
                    .filter(own -> own.replay(step.arguments()) != Replay.NEVER)
                    .orElseThrow(() -> Failure.invalid(
                            tool + " cannot be a step",
                            "use check, or a computer_ or browse_ tool that needs no model"));
            ObjectNode arguments = InputPlaceholders.filled(traits.surface(), step.arguments(), inputs);
            Ready ready = traits.surface() == Surface.DESKTOP
                    ? onDesktop(step, traits.replay(arguments), arguments)
                    : new Ready(step, Surface.PAGE, traits.replay(arguments), arguments, null, Map.of());
            boolean starts = ready.replay == Replay.STARTS_SESSION;
            var _ = known.schema().read(withPath(starts ? arguments.deepCopy().without(SESSION) : arguments));
            return ready;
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

    /** Takes the window and the places out of the arguments, and leaves any numbers where theirs will go. */
    private static Ready onDesktop(Flow.Entry step, Replay replay, ObjectNode arguments) {
        boolean takesTitle =
                step.tool().equals("computer_wait") && arguments.path(WINDOW).isString();
        ReplayCalls.WindowName window =
                arguments.has(WINDOW) && !takesTitle ? part(ReplayCalls.WindowName.class, WINDOW, arguments) : null;
        if (window != null) {
            arguments.put("window_id", 1);
        }
        var places = new HashMap<String, ReplayCalls.Place>();
        PLACES.forEach((key, prefix) -> {
            if (arguments.has(key)) {
                ReplayCalls.Place place = part(ReplayCalls.Place.class, key, arguments);
                if (place.selector() == null && window == null) {
                    throw Failure.invalid(key + " has neither a selector nor a window to lie in", "add one");
                }
                places.put(prefix, place);
                arguments.put(prefix + "x", 0).put(prefix + "y", 0);
            }
        });
        return new Ready(step, Surface.DESKTOP, replay, arguments, window, places);
    }

    /** A recorded drag has the points between its ends in {@code via}, as pixels from its start. */
    private static ObjectNode withPath(ObjectNode arguments) {
        if (!arguments.path(VIA).isArray()) {
            return arguments;
        }
        ObjectNode placed = arguments.deepCopy();
        ArrayNode path = placed.putArray("path");
        for (JsonNode offset : placed.remove(VIA)) {
            path.addObject()
                    .put(
                            "x",
                            placed.path("from_x").asDouble(0) + offset.path("x").asDouble(0))
                    .put(
                            "y",
                            placed.path("from_y").asDouble(0) + offset.path("y").asDouble(0));
        }
        return placed;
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

    private Result picture(Ready step, ObjectNode session) {
        if (step.replay == Replay.STARTS_SESSION) {
            return Result.of("No desktop was started.");
        }
        return step.surface == Surface.PAGE
                ? connection.call("browse_screenshot", Json.object().set("page", step.arguments.get("page")))
                : connection.call("computer_screenshot", session);
    }
}
