package dev.deskhand.desktop.flow;

import static dev.deskhand.desktop.flow.RecordedSessions.SESSION;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Records the {@code computer_*} calls that act, and the searches that found what they looked for. */
public final class DesktopStepRecorder implements StepRecorder {
    private static final Duration LOOK_LIMIT = Duration.ofSeconds(15);

    /** The arguments that mean nothing on another day. */
    private static final Set<String> PASSING = Set.of(SESSION, "observe", "dry_run", "screenshot_id", "window_id");

    private static final Set<String> DETAILS =
            Set.of("path", "range", "occurrence", "add", "button", "clicks", "modifiers");

    private final DesktopSessions sessions;
    private final RecordedSessions recordedSessions;

    /** Gives the checks of what the latest action brought up. */
    private Function<Call, List<FlowStep>> closing = _ -> List.of();

    public DesktopStepRecorder(DesktopSessions sessions) {
        this.sessions = sessions;
        recordedSessions = new RecordedSessions(sessions);
    }

    @Override
    public ToolTraits starter() {
        return DesktopTraits.START;
    }

    @Override
    public Function<Result, List<FlowStep>> prepare(Call call) {
        var traits = (DesktopTraits) call.tool().traits().orElseThrow();
        ObjectNode rest = FlowStep.lasting(call.arguments(), PASSING);
        if (traits == DesktopTraits.START || traits == DesktopTraits.STOP) {
            return result -> recordedSessions.startOrStop(
                    call, rest, String.valueOf(result.metadata().get(SESSION)));
        }
        String id = call.arguments().path(SESSION).asString("").strip();
        try (DesktopSession.Lease lease = sessions.use(id.isEmpty() ? null : id, call)) {
            DesktopSession session = lease.session();
            Function<Result, List<FlowStep>> draft = new Drafting(this, call, traits, rest, session).draft();
            return result -> recordedSessions.on(session, draft.apply(result));
        }
    }

    @Override
    public List<FlowStep> closing(Call call) {
        return Failure.tolerating(() -> closing.apply(call)).orElse(List.of());
    }

    @Override
    public List<FlowStep> lastRun(Call call) {
        LastGoalRun last = LastGoalRun.among(sessions.of(call.caller())).orElse(null);
        if (last == null
                || last.report().status() != GoalReport.Status.DONE
                || last.report().moves().isEmpty()) {
            return List.of();
        }
        var steps = new ArrayList<>(DesktopSteps.of(last.report()));
        steps.addAll(checkOf(last.report().listing().tree(), last.report().news()));
        return recordedSessions.on(last.session(), steps);
    }

    /** A check of what the program shows now, and did not show before. */
    private List<FlowStep> newsSince(ElementTree before, DesktopSession session, Call call) {
        ElementTree now = lookAt(session, call).whole(new ElementScope.AppNamed(before.app()));
        return recordedSessions.on(session, checkOf(now, SelectorWriter.ofNews(before.root(), now.root())));
    }

    private static List<FlowStep> checkOf(ElementTree program, Optional<String> news) {
        return news.map(selector -> DesktopSteps.check(program.app(), selector)).stream()
                .toList();
    }

    /** Each look has a time limit of its own, so one after the call is not cut short by the call's length. */
    private static TargetLookup lookAt(DesktopSession session, Call call) {
        return new TargetLookup(ElementReader.of(session), call.deadline().within(LOOK_LIMIT));
    }

    /** One call that is about to run. {@code rest} has the arguments that a step can keep. */
    private record Drafting(
            DesktopStepRecorder recorder, Call call, DesktopTraits traits, ObjectNode rest, DesktopSession session) {

        Function<Result, List<FlowStep>> draft() {
            FlowStep asGiven = FlowStep.of(call.tool().name(), rest);
            return switch (traits) {
                case FIND -> find();
                case ELEMENT -> act();
                case CLICK, POINT, DRAG -> pointer();
                case TYPE, KEY -> keyboard();
                case WINDOW -> {
                    FlowStep step = inWindow(look().window(windowId()));
                    yield _ -> after(null, List.of(step));
                }
                case CLIPBOARD ->
                    _ -> rest.has("text") ? List.of(asGiven.typing("text", "clipboard", false)) : List.of();
                case FILES -> _ -> text("action").equals("list") ? List.of() : List.of(asGiven);
                case WAIT -> waiting(asGiven);
                case GOAL_RUN ->
                    result -> goalRun(result.value(GoalReport.class).orElseThrow());
                case LAUNCH -> _ -> after(null, List.of(asGiven));
                case READ, START, STOP -> _ -> List.of();
            };
        }

        /** Ids mean nothing on another day, so a window is kept by its name, and a process by its program's. */
        private Function<Result, List<FlowStep>> waiting(FlowStep asGiven) {
            if (rest.has("root_ref")) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "a wait inside a ref cannot be replayed",
                        "put the container in its selector");
            }
            Optional<String> app = rest.has("app_pid") ? look().wholeProgram(call.arguments()) : Optional.empty();
            rest.remove("app_pid");
            app.ifPresent(name -> rest.put("app_name", name));
            FlowStep step = windowId() == null
                            || rest.has("window")
                            || rest.path("gone").asBoolean(false)
                    ? asGiven
                    : inWindow(look().window(windowId()));
            return _ -> List.of(step);
        }

        private List<FlowStep> goalRun(GoalReport report) {
            List<FlowStep> steps = DesktopSteps.of(report);
            recorder.closing =
                    _ -> steps.isEmpty() ? List.of() : checkOf(report.listing().tree(), report.news());
            return steps;
        }

        private Function<Result, List<FlowStep>> find() {
            if (!rest.path("gone").asBoolean(false)) {
                return result -> result.value(ElementReader.Found.class).stream()
                        .filter(found -> !found.matches().isEmpty())
                        .map(found ->
                                check(text("app_name").isEmpty() ? found.tree().app() : text("app_name"), result))
                        .toList();
            }
            // The program may be what goes, so it is named beforehand. Absence from a part says nothing of the whole.
            Optional<String> app = look().wholeProgram(call.arguments());
            return result -> app.stream().map(name -> check(name, result)).toList();
        }

        /** A search that had to wait long gets ample time on another day. */
        private FlowStep check(String app, Result result) {
            FlowStep check = DesktopSteps.check(app, rest.path("selector").asString());
            if (rest.path("gone").asBoolean(false)) {
                check.arguments().put("gone", true);
            }
            if (result.metadata().get("waited_ms") instanceof Long waited && waited > 3000) {
                long asked = rest.path("timeout_ms").asLong(0);
                check.arguments().put("timeout_ms", Math.min(120_000, Math.max(4 * waited, asked)));
            }
            return check;
        }

        private Function<Result, List<FlowStep>> act() {
            if (text("ref").isEmpty() && text("selector").isEmpty()) {
                ElementTree program = look().whole(look().scopeOf(call.arguments()));
                ObjectNode arguments = Json.object()
                        .put("app_name", program.app())
                        .put("action", text("action").toLowerCase(Locale.ROOT));
                return _ ->
                        after(program, List.of(detailed(FlowStep.of(call.tool().name(), arguments))));
            }
            TargetLookup.Found found = look().target(call.arguments());
            ElementTree tree = found.tree();
            Element element = found.element();
            var action = ElementAction.valueOf(text("action").toUpperCase(Locale.ROOT));
            String own = text("selector");
            boolean ownHolds =
                    !own.isEmpty() && Selector.parse(own).matches(tree.root()).size() == 1;
            String selector = ownHolds ? own : found.selector();
            String typed = rest.path("text").asString("");
            return result -> {
                // A toggle whose outcome is unknown stays a toggle.
                Element known = action != ElementAction.TOGGLE
                        ? element
                        : result.value(ElementActionResult.class)
                                .filter(ElementActionResult::verified)
                                .map(ElementActionResult::element)
                                .orElse(new Element("", element.role(), "", "", null, Set.of(), null, List.of()));
                FlowStep step = DesktopSteps.elementStep(tree.app(), selector, action, known, typed, element.name());
                return after(tree, List.of(detailed(step)));
            };
        }

        /** Adds the arguments that say how the action is done, or what it finds by itself. */
        private FlowStep detailed(FlowStep step) {
            step.arguments().setAll(rest.deepCopy().retain(DETAILS));
            if (rest.has("text") && !step.arguments().has("text")) {
                step.arguments().set("text", rest.path("text"));
                return text("action").equalsIgnoreCase(ElementAction.SET_VALUE.toString())
                        ? step.typing("text", text("range"), true)
                        : step;
            }
            return step;
        }

        private Function<Result, List<FlowStep>> pointer() {
            String shotId = call.arguments().path("screenshot_id").asString("").strip();
            ScreenshotIndex.Entry shot =
                    shotId.isEmpty() ? null : ScreenshotIndex.of(session).get(shotId);
            Long window = shot != null ? shot.window() : windowId();
            DragPaths.makeRelative(
                    rest,
                    (x, y) -> shot != null
                            ? shot.viewport().toScreen(x, y)
                            : new Point((int) Math.round(x), (int) Math.round(y)));
            var places = new LinkedHashMap<String, TargetLookup.Hit>();
            for (String key : traits == DesktopTraits.DRAG ? List.of("from", "to") : List.of("at")) {
                String prefix = key.equals("at") ? "" : key + "_";
                if (rest.has(prefix + "text")) {
                    continue;
                } else if (!text(prefix + "ref").isEmpty()
                        || !text(prefix + "selector").isEmpty()) {
                    ObjectNode named =
                            Json.object().put("ref", text(prefix + "ref")).put("selector", text(prefix + "selector"));
                    places.put(key, look().middleOf(named.put("window_id", window)));
                    rest.remove(List.of(prefix + "ref", prefix + "selector"));
                    continue;
                }
                double x = rest.path(prefix + "x").asDouble(0);
                double y = rest.path(prefix + "y").asDouble(0);
                Point point = !rest.has(prefix + "x")
                        ? session.desktop().input().pointer(Deadline.after(LOOK_LIMIT))
                        : shot != null
                                ? shot.viewport().toScreen(x, y)
                                : new Point((int) Math.round(x), (int) Math.round(y));
                places.put(key, look().hit(point, key.equals("to") ? null : window));
                rest.remove(List.of(prefix + "x", prefix + "y"));
            }
            if (places.isEmpty()) {
                FlowStep step =
                        window == null ? FlowStep.of(call.tool().name(), rest) : inWindow(look().window(window));
                return _ -> after(null, List.of(step));
            }
            TargetLookup.Found first = places.firstEntry().getValue().found();
            List<FlowStep> steps = DesktopSteps.pointer(call.tool().name(), traits, rest, places);
            return _ -> after(first == null ? null : first.tree(), steps);
        }

        /** Typed text may stand in the file only if a field is then seen to show it. */
        private Function<Result, List<FlowStep>> keyboard() {
            Window window = look().window(windowId());
            ElementTree tree =
                    look().wholeIfAny(new ElementScope.InWindow(window.id())).orElse(null);
            FlowStep step = inWindow(window);
            String typed = text("text");
            if (typed.isEmpty()) {
                return _ -> after(tree, List.of(step));
            }
            return _ -> {
                Optional<Element> field = look().focusedField(window, typed);
                boolean shown = field.map(Element::value).orElse("").contains(typed);
                return after(
                        tree,
                        List.of(step.typing("text", field.map(Element::name).orElse(""), shown)));
            };
        }

        private List<FlowStep> after(@Nullable ElementTree tree, List<FlowStep> steps) {
            recorder.closing = later -> tree == null ? List.of() : recorder.newsSince(tree, session, later);
            return steps;
        }

        private FlowStep inWindow(Window window) {
            return FlowStep.of(
                    call.tool().name(),
                    Json.object().set("window", DesktopSteps.named(window)).setAll(rest));
        }

        private TargetLookup look() {
            return lookAt(session, call);
        }

        private String text(String argument) {
            return rest.path(argument).asString("").strip();
        }

        private @Nullable Long windowId() {
            return call.arguments().hasNonNull("window_id")
                    ? call.arguments().path("window_id").asLong(0)
                    : null;
        }
    }
}
