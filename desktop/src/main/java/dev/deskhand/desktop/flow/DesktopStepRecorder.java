package dev.deskhand.desktop.flow;

import static dev.deskhand.desktop.flow.RecordedSessions.SESSION;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.run.GoalReport;
import dev.deskhand.desktop.run.LastGoalRun;
import dev.deskhand.desktop.screenshot.ScreenshotIndex;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.SelectorWriter;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.Element;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Records the {@code computer_*} calls that act, and the searches that found what they looked for. */
public final class DesktopStepRecorder implements StepRecorder {
    private static final Duration LOOK_LIMIT = Duration.ofSeconds(15);

    /** The arguments that mean nothing on another day. */
    private static final List<String> PASSING = List.of(SESSION, "observe", "dry_run", "screenshot_id", "window_id");

    /** A program as it was before the latest action. */
    private record Before(DesktopSession session, ElementTree tree) {}

    private final DesktopSessions sessions;
    private final RecordedSessions recordedSessions;

    private @Nullable Before before;
    private List<FlowStep> runChecks = List.of();

    public DesktopStepRecorder(DesktopSessions sessions) {
        this.sessions = sessions;
        recordedSessions = new RecordedSessions(sessions);
    }

    @Override
    public ToolTraits.Surface surface() {
        return ToolTraits.Surface.DESKTOP;
    }

    @Override
    public CallOrdering ordering() {
        return DesktopTraits.START.ordering(Json.object());
    }

    @Override
    public Function<Result, List<FlowStep>> prepare(Call call) {
        String tool = call.tool().name();
        var traits = (DesktopTraits) call.tool().traits().orElseThrow();
        JsonNode arguments = call.arguments();
        ObjectNode rest = Json.object();
        arguments.forEachEntry((key, value) -> {
            if (!value.isNull() && !PASSING.contains(key)) {
                rest.set(key, value);
            }
        });
        if (traits == DesktopTraits.START || traits == DesktopTraits.STOP) {
            return result -> recordedSessions.startOrStop(
                    traits == DesktopTraits.START,
                    rest,
                    String.valueOf(result.metadata().get(SESSION)),
                    call);
        }
        String id = arguments.path(SESSION).asString("").strip();
        try (DesktopSession.Lease lease = sessions.use(id.isEmpty() ? null : id, call)) {
            DesktopSession session = lease.session();
            Supplier<TargetLookup> lookups = () ->
                    new TargetLookup(ElementReader.of(session), call.deadline().within(LOOK_LIMIT));
            Function<Result, List<FlowStep>> draft = draft(tool, traits, arguments, rest, session, lookups);
            return result -> recordedSessions.on(session, draft.apply(result));
        }
    }

    @Override
    public List<FlowStep> closing(Call call) {
        Before last = before;
        if (last == null) {
            return runChecks;
        }
        try {
            ElementTree now = new TargetLookup(
                            ElementReader.of(last.session), call.deadline().within(LOOK_LIMIT))
                    .whole(new ElementScope.AppNamed(last.tree.app()));
            return recordedSessions.on(
                    last.session,
                    SelectorWriter.ofNews(last.tree.root(), now.root())
                            .map(news -> DesktopSteps.check(now.app(), news))
                            .stream()
                            .toList());
        } catch (Failure _) {
            return List.of();
        }
    }

    @Override
    public List<FlowStep> lastRun(Call call) {
        return sessions.of(call.caller()).stream()
                .filter(session -> LastGoalRun.of(session).report().isPresent())
                .max(Comparator.comparing(session -> LastGoalRun.of(session).ended()))
                .flatMap(session -> LastGoalRun.of(session)
                        .report()
                        .filter(report -> report.status() == GoalReport.Status.DONE
                                && !report.moves().isEmpty())
                        .map(report -> recordedSessions.on(
                                session,
                                Stream.concat(DesktopSteps.of(report).stream(), checksOf(report).stream())
                                        .toList())))
                .orElse(List.of());
    }

    private Function<Result, List<FlowStep>> draft(
            String tool,
            DesktopTraits traits,
            JsonNode arguments,
            ObjectNode rest,
            DesktopSession session,
            Supplier<TargetLookup> lookups) {
        return switch (traits) {
            case FIND -> find(arguments, lookups);
            case ELEMENT -> act(arguments, session, lookups);
            case CLICK, POINT, DRAG -> pointer(tool, traits, arguments, rest, session, lookups.get());
            case TYPE, KEY -> keyboard(tool, traits, arguments, rest, session, lookups);
            case WINDOW -> {
                ObjectNode named = Json.object()
                        .set("window", DesktopSteps.named(lookups.get().window(windowIn(arguments))));
                yield _ -> after(session, null, List.of(FlowStep.of(tool, named.setAll(rest))));
            }
            case CLIPBOARD ->
                _ -> rest.has("text") ? List.of(FlowStep.of(tool, rest).typing("text", "clipboard", false)) : List.of();
            case FILES ->
                _ -> rest.path("action").asString("").equals("list") ? List.of() : List.of(FlowStep.of(tool, rest));
            case GOAL_RUN ->
                _ -> {
                    GoalReport report = LastGoalRun.of(session).report().orElseThrow();
                    List<FlowStep> steps = after(session, null, DesktopSteps.of(report));
                    runChecks = steps.isEmpty() ? List.of() : checksOf(report);
                    return steps;
                };
            case LAUNCH -> _ -> after(session, null, List.of(FlowStep.of(tool, rest)));
            case READ, START, STOP -> _ -> List.of();
        };
    }

    /** A search that names a part of a program by ref or window could not show the same for the whole, if it is for absence. */
    private static Function<Result, List<FlowStep>> find(JsonNode arguments, Supplier<TargetLookup> lookups) {
        boolean gone = arguments.path("gone").asBoolean(false);
        Supplier<Optional<String>> app = () -> {
            try {
                ElementScope scope = lookups.get().scopeOf(arguments);
                return gone && (scope instanceof ElementScope.Under || scope instanceof ElementScope.InWindow)
                        ? Optional.empty()
                        : Optional.of(lookups.get().appOf(scope));
            } catch (Failure _) {
                return Optional.empty();
            }
        };
        if (gone) {
            Optional<String> early = app.get();
            return result -> checkIn(early, arguments, result);
        }
        return result -> result.value(ElementReader.Found.class)
                        .filter(found -> !found.matches().isEmpty())
                        .isEmpty()
                ? List.of()
                : checkIn(app.get(), arguments, result);
    }

    /** A search that had to wait long gets ample time on another day. */
    private static List<FlowStep> checkIn(Optional<String> app, JsonNode search, Result result) {
        if (app.isEmpty()) {
            return List.of();
        }
        FlowStep check = DesktopSteps.check(app.get(), search.path("selector").asString());
        if (search.path("gone").asBoolean(false)) {
            check.arguments().put("gone", true);
        }
        if (result.metadata().get("waited_ms") instanceof Long waited && waited > 3000) {
            long asked = search.path("timeout_ms").asLong(0);
            check.arguments().put("timeout_ms", Math.min(120_000, Math.max(4 * waited, asked)));
        }
        return List.of(check);
    }

    private Function<Result, List<FlowStep>> act(
            JsonNode arguments, DesktopSession session, Supplier<TargetLookup> lookups) {
        TargetLookup.Found found = lookups.get().target(arguments);
        Element element = found.element();
        ElementAction action = ElementAction.valueOf(
                arguments.path("action").asString().strip().toUpperCase(Locale.ROOT));
        String own = arguments.path("selector").asString("").strip();
        String selector = !own.isEmpty()
                        && Selector.parse(own).matches(found.tree().root()).size() == 1
                ? own
                : SelectorWriter.of(element, found.tree().root());
        return result -> {
            Optional<Element> reached = result.value(ElementActionResult.class)
                    .filter(done -> action == ElementAction.TOGGLE && done.verified())
                    .map(ElementActionResult::element);
            // A toggle whose outcome is unknown stays a toggle.
            Element known = reached.orElse(
                    action == ElementAction.TOGGLE
                            ? new Element("", element.role(), "", "", null, Set.of(), null, List.of())
                            : element);
            return after(
                    session,
                    found.tree(),
                    List.of(DesktopSteps.elementStep(
                            found.tree().app(),
                            selector,
                            action,
                            known,
                            arguments.path("text").asString(""),
                            element.name())));
        };
    }

    private Function<Result, List<FlowStep>> pointer(
            String tool,
            DesktopTraits traits,
            JsonNode arguments,
            ObjectNode rest,
            DesktopSession session,
            TargetLookup lookup) {
        String shotId = arguments.path("screenshot_id").asString("").strip();
        ScreenshotIndex.Entry shot =
                shotId.isEmpty() ? null : ScreenshotIndex.of(session).get(shotId);
        Long window = shot != null ? shot.window() : windowIn(arguments);
        var places = new LinkedHashMap<String, TargetLookup.Hit>();
        for (String key : traits == DesktopTraits.DRAG ? List.of("from", "to") : List.of("at")) {
            String prefix = key.equals("at") ? "" : key + "_";
            double x = rest.path(prefix + "x").asDouble(0);
            double y = rest.path(prefix + "y").asDouble(0);
            Point point = !rest.has(prefix + "x")
                    ? session.desktop().input().pointer(Deadline.after(LOOK_LIMIT))
                    : shot != null
                            ? shot.viewport().toScreen(x, y)
                            : new Point((int) Math.round(x), (int) Math.round(y));
            places.put(key, lookup.hit(point, key.equals("to") ? null : window));
            rest.remove(List.of(prefix + "x", prefix + "y"));
        }
        List<FlowStep> steps = DesktopSteps.pointer(tool, traits, rest, places);
        return _ -> after(session, places.values().iterator().next().tree(), steps);
    }

    /** Typed text may stand in the file only if a field is then seen to show it. */
    private Function<Result, List<FlowStep>> keyboard(
            String tool,
            DesktopTraits traits,
            JsonNode arguments,
            ObjectNode rest,
            DesktopSession session,
            Supplier<TargetLookup> lookups) {
        Window window = lookups.get().window(windowIn(arguments));
        Optional<ElementTree> tree = lookups.get().wholeIfAny(new ElementScope.InWindow(window.id()));
        FlowStep step = FlowStep.of(
                tool, Json.object().set("window", DesktopSteps.named(window)).setAll(rest));
        if (traits == DesktopTraits.KEY) {
            return _ -> after(session, tree.orElse(null), List.of(step));
        }
        String text = rest.path("text").asString("").strip();
        return _ -> {
            Optional<Element> field = lookups.get().focusedField(window, text);
            boolean shown = text.isEmpty()
                    || field.filter(found ->
                                    found.value() != null && found.value().contains(text))
                            .isPresent();
            return after(
                    session,
                    tree.orElse(null),
                    List.of(
                            text.isEmpty()
                                    ? step
                                    : step.typing(
                                            "text", field.map(Element::name).orElse(""), shown)));
        };
    }

    private List<FlowStep> after(DesktopSession session, @Nullable ElementTree tree, List<FlowStep> steps) {
        before = tree == null ? null : new Before(session, tree);
        runChecks = List.of();
        return steps;
    }

    private static List<FlowStep> checksOf(GoalReport report) {
        return report
                .news()
                .map(news -> DesktopSteps.check(report.listing().tree().app(), news))
                .stream()
                .toList();
    }

    private static @Nullable Long windowIn(JsonNode arguments) {
        return arguments.hasNonNull("window_id") ? arguments.path("window_id").asLong(0) : null;
    }
}
