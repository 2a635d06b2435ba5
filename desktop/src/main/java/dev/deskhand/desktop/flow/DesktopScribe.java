package dev.deskhand.desktop.flow;

import static dev.deskhand.desktop.flow.Itinerary.SESSION;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.Scribe;
import dev.deskhand.core.flow.Step;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.Deed;
import dev.deskhand.desktop.element.Inspector;
import dev.deskhand.desktop.run.LastRun;
import dev.deskhand.desktop.run.Report;
import dev.deskhand.desktop.screenshot.Album;
import dev.deskhand.desktop.selector.Locator;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.desktop.session.Sessions;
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
public final class DesktopScribe implements Scribe {
    private static final Duration LOOK_LIMIT = Duration.ofSeconds(15);

    private static final Set<String> RECORDED = Set.of(
            "act",
            "find",
            "run",
            "click",
            "move",
            "scroll",
            "drag",
            "type",
            "key",
            "clipboard",
            "focus",
            "window",
            "launch",
            "files",
            "start",
            "stop");

    /** The arguments that mean nothing on another day. */
    private static final List<String> PASSING = List.of(SESSION, "observe", "dry_run", "screenshot_id", "window_id");

    /** A program as it was before the latest action. */
    private record Before(Session session, Tree tree) {}

    private final Sessions sessions;
    private final Itinerary itinerary;
    private final Function<Session, Inspector> inspectors;

    private @Nullable Before before;
    private List<Step> runChecks = List.of();

    public DesktopScribe(Sessions sessions, Function<Session, Inspector> inspectors) {
        this.sessions = sessions;
        itinerary = new Itinerary(sessions);
        this.inspectors = inspectors;
    }

    @Override
    public boolean takes(String tool) {
        return tool.startsWith("computer_") && RECORDED.contains(tool.substring("computer_".length()));
    }

    @Override
    public Function<Result, List<Step>> prepare(Call call) {
        String tool = call.tool().name();
        JsonNode arguments = call.arguments();
        ObjectNode rest = Json.object();
        arguments.forEachEntry((key, value) -> {
            if (!value.isNull() && !PASSING.contains(key)) {
                rest.set(key, value);
            }
        });
        if (tool.equals("computer_start") || tool.equals("computer_stop")) {
            return result -> itinerary.startOrStop(
                    tool, rest, String.valueOf(result.metadata().get(SESSION)), call);
        }
        String id = arguments.path(SESSION).asString("").strip();
        try (Session.Lease lease = sessions.use(id.isEmpty() ? null : id, call)) {
            Session session = lease.session();
            Supplier<Survey> surveys =
                    () -> new Survey(inspectors.apply(session), call.deadline().within(LOOK_LIMIT));
            Function<Result, List<Step>> draft = draft(tool, arguments, rest, session, surveys);
            return result -> itinerary.on(session, draft.apply(result));
        }
    }

    @Override
    public List<Step> closing(Call call) {
        Before last = before;
        if (last == null) {
            return runChecks;
        }
        try {
            Tree now = new Survey(
                            inspectors.apply(last.session), call.deadline().within(LOOK_LIMIT))
                    .whole(new Scope.AppNamed(last.tree.app()));
            return itinerary.on(
                    last.session,
                    Locator.ofNews(last.tree.root(), now.root()).map(news -> Steps.check(now.app(), news)).stream()
                            .toList());
        } catch (Failure _) {
            return List.of();
        }
    }

    @Override
    public List<Step> lastRun(Call call) {
        return sessions.of(call.caller()).stream()
                .filter(session -> LastRun.of(session).report().isPresent())
                .max(Comparator.comparing(session -> LastRun.of(session).ended()))
                .flatMap(session -> LastRun.of(session)
                        .report()
                        .filter(report -> report.status() == Report.Status.DONE
                                && !report.moves().isEmpty())
                        .map(report -> itinerary.on(
                                session,
                                Stream.concat(Steps.of(report).stream(), checksOf(report).stream())
                                        .toList())))
                .orElse(List.of());
    }

    private Function<Result, List<Step>> draft(
            String tool, JsonNode arguments, ObjectNode rest, Session session, Supplier<Survey> surveys) {
        return switch (tool) {
            case "computer_find" -> find(arguments, surveys);
            case "computer_act" -> act(arguments, session, surveys);
            case "computer_click", "computer_move", "computer_scroll", "computer_drag" ->
                pointer(tool, arguments, rest, session, surveys.get());
            case "computer_type", "computer_key" -> keyboard(tool, arguments, rest, session, surveys);
            case "computer_focus", "computer_window" -> {
                ObjectNode named =
                        Json.object().set("window", Steps.named(surveys.get().window(windowIn(arguments))));
                yield _ -> after(session, null, List.of(Step.of(tool, named.setAll(rest))));
            }
            case "computer_clipboard" ->
                _ -> rest.has("text") ? List.of(Step.of(tool, rest).typing("text", "clipboard", false)) : List.of();
            case "computer_files" ->
                _ -> rest.path("action").asString("").equals("list") ? List.of() : List.of(Step.of(tool, rest));
            case "computer_run" ->
                _ -> {
                    Report report = LastRun.of(session).report().orElseThrow();
                    List<Step> steps = after(session, null, Steps.of(report));
                    runChecks = steps.isEmpty() ? List.of() : checksOf(report);
                    return steps;
                };
            default -> _ -> after(session, null, List.of(Step.of(tool, rest)));
        };
    }

    /** A search that names a part of a program by ref or window could not show the same for the whole, if it is for absence. */
    private static Function<Result, List<Step>> find(JsonNode arguments, Supplier<Survey> surveys) {
        boolean gone = arguments.path("gone").asBoolean(false);
        Supplier<Optional<String>> app = () -> {
            try {
                Scope scope = surveys.get().scopeOf(arguments);
                return gone && (scope instanceof Scope.Under || scope instanceof Scope.InWindow)
                        ? Optional.empty()
                        : Optional.of(surveys.get().appOf(scope));
            } catch (Failure _) {
                return Optional.empty();
            }
        };
        if (gone) {
            Optional<String> early = app.get();
            return result -> checkIn(early, arguments, result);
        }
        return result -> Integer.valueOf(0).equals(result.metadata().get("matches"))
                ? List.of()
                : checkIn(app.get(), arguments, result);
    }

    /** A search that had to wait long gets ample time on another day. */
    private static List<Step> checkIn(Optional<String> app, JsonNode search, Result result) {
        if (app.isEmpty()) {
            return List.of();
        }
        Step check = Steps.check(app.get(), search.path("selector").asString());
        if (search.path("gone").asBoolean(false)) {
            check.arguments().put("gone", true);
        }
        if (result.metadata().get("waited_ms") instanceof Long waited && waited > 3000) {
            long asked = search.path("timeout_ms").asLong(0);
            check.arguments().put("timeout_ms", Math.min(120_000, Math.max(4 * waited, asked)));
        }
        return List.of(check);
    }

    private Function<Result, List<Step>> act(JsonNode arguments, Session session, Supplier<Survey> surveys) {
        Survey.Found found = surveys.get().target(arguments);
        Element element = found.element();
        Deed deed = Deed.valueOf(arguments.path("action").asString().strip().toUpperCase(Locale.ROOT));
        String own = arguments.path("selector").asString("").strip();
        String selector = !own.isEmpty()
                        && Selector.parse(own).matches(found.tree().root()).size() == 1
                ? own
                : Locator.of(element, found.tree().root());
        return result -> {
            Optional<Element> reached =
                    deed == Deed.TOGGLE && Boolean.TRUE.equals(result.metadata().get("verified"))
                            ? surveys.get().again(element)
                            : Optional.empty();
            // A toggle whose outcome is unknown stays a toggle.
            Element known = reached.orElse(
                    deed == Deed.TOGGLE
                            ? new Element("", element.role(), "", "", null, Set.of(), null, List.of())
                            : element);
            return after(
                    session,
                    found.tree(),
                    List.of(Steps.deed(
                            found.tree().app(),
                            selector,
                            deed,
                            known,
                            arguments.path("text").asString(""),
                            element.name())));
        };
    }

    private Function<Result, List<Step>> pointer(
            String tool, JsonNode arguments, ObjectNode rest, Session session, Survey survey) {
        String shotId = arguments.path("screenshot_id").asString("").strip();
        Album.Entry shot = shotId.isEmpty() ? null : Album.of(session).get(shotId);
        Long window = shot != null ? shot.window() : windowIn(arguments);
        var places = new LinkedHashMap<String, Survey.Hit>();
        for (String key : tool.equals("computer_drag") ? List.of("from", "to") : List.of("at")) {
            String prefix = key.equals("at") ? "" : key + "_";
            double x = rest.path(prefix + "x").asDouble(0);
            double y = rest.path(prefix + "y").asDouble(0);
            Point point = !rest.has(prefix + "x")
                    ? session.desktop().input().pointer(Deadline.after(LOOK_LIMIT))
                    : shot != null
                            ? shot.viewport().toScreen(x, y)
                            : new Point((int) Math.round(x), (int) Math.round(y));
            places.put(key, survey.hit(point, key.equals("to") ? null : window));
            rest.remove(List.of(prefix + "x", prefix + "y"));
        }
        List<Step> steps = Steps.pointer(tool, rest, places);
        return _ -> after(session, places.values().iterator().next().tree(), steps);
    }

    /** Typed text may stand in the file only if a field is then seen to show it. */
    private Function<Result, List<Step>> keyboard(
            String tool, JsonNode arguments, ObjectNode rest, Session session, Supplier<Survey> surveys) {
        Window window = surveys.get().window(windowIn(arguments));
        Optional<Tree> tree = surveys.get().wholeIfAny(new Scope.InWindow(window.id()));
        Step step =
                Step.of(tool, Json.object().set("window", Steps.named(window)).setAll(rest));
        if (tool.equals("computer_key")) {
            return _ -> after(session, tree.orElse(null), List.of(step));
        }
        String text = rest.path("text").asString("").strip();
        return _ -> {
            Optional<Element> field = surveys.get().focusedField(window, text);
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

    private List<Step> after(Session session, @Nullable Tree tree, List<Step> steps) {
        before = tree == null ? null : new Before(session, tree);
        runChecks = List.of();
        return steps;
    }

    private static List<Step> checksOf(Report report) {
        return report.news().map(news -> Steps.check(report.sheet().tree().app(), news)).stream()
                .toList();
    }

    private static @Nullable Long windowIn(JsonNode arguments) {
        return arguments.hasNonNull("window_id") ? arguments.path("window_id").asLong(0) : null;
    }
}
