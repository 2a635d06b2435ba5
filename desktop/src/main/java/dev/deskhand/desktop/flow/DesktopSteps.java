package dev.deskhand.desktop.flow;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.run.GoalReport;
import dev.deskhand.desktop.selector.SelectorWriter;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.SecretFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The forms that desktop steps take. */
final class DesktopSteps {
    private static final String COUNTED =
            "an element has no name of its own, so it is found by its position among others";
    private static final String BY_PIXELS =
            "a point is kept as pixels from a corner, so nothing checks what is drawn there";

    private DesktopSteps() {}

    /** {@code after} is the element once the action was done. A toggle is kept as the state that it reached. */
    static FlowStep elementStep(
            String app, String selector, ElementAction action, Element after, String text, String label) {
        ObjectNode arguments = Json.object()
                .put("app_name", app)
                .put("action", action.toString())
                .put("selector", selector);
        FlowStep step =
                FlowStep.of("computer_act", arguments).remarking(SelectorWriter.counts(selector) ? COUNTED : "");
        if (action == ElementAction.TOGGLE && after.is(ElementState.CHECKABLE) && !after.is(ElementState.MIXED)) {
            arguments
                    .put("action", ElementAction.SET_VALUE.toString())
                    .put("text", after.is(ElementState.CHECKED) ? "on" : "off");
            return step.choosing();
        } else if (action == ElementAction.SET_VALUE) {
            arguments.put("text", text);
            boolean choice = after.is(ElementState.CHECKABLE)
                    || after.role() == ElementRole.SLIDER
                    || (after.role() == ElementRole.COMBO_BOX && !after.is(ElementState.EDITABLE));
            return choice
                    ? step.choosing()
                    : step.typing("text", label, !after.is(ElementState.SECRET) && !SecretFields.isSecretName(label));
        }
        return step;
    }

    static FlowStep check(String app, String selector) {
        return FlowStep.of(FlowStep.CHECK, Json.object().put("app_name", app).put("selector", selector));
    }

    static List<FlowStep> of(GoalReport report) {
        String app = report.listing().tree().app();
        return report.moves().stream()
                .map(move ->
                        elementStep(app, move.selector(), move.action(), move.element(), move.text(), move.input()))
                .toList();
    }

    static ObjectNode named(Window window) {
        return Json.object().put("app", window.app()).put("title", window.title());
    }

    /** {@code places} has what lies under each of the call's points, by the argument that is to name it. */
    static List<FlowStep> pointer(
            String tool, DesktopTraits traits, ObjectNode rest, Map<String, TargetLookup.Hit> places) {
        TargetLookup.Hit first = places.values().iterator().next();
        boolean plainClick = traits == DesktopTraits.CLICK
                && rest.path("button").asString("left").equals("left")
                && rest.path("clicks").asInt(1) == 1
                && Stream.of("modifiers", "hold_ms", "repeat").noneMatch(rest::has);
        if (plainClick && first.isOnControl()) {
            TargetLookup.Found found = requireNonNull(first.found());
            return List.of(
                    elementStep(found.tree().app(), found.selector(), ElementAction.CLICK, found.element(), "", ""));
        }
        var steps = new ArrayList<FlowStep>();
        ObjectNode arguments = Json.object();
        Window window = first.window();
        if (window != null) {
            arguments.set("window", named(window));
        }
        if (places.values().stream().anyMatch(hit -> hit.found() == null)) {
            if (window == null) {
                throw new Failure(
                        Code.NO_TREE,
                        "it went from a menu to a program that exposes no elements",
                        "use the keys instead");
            }
            // With no elements to go by, a point means the same only in a window of the same size.
            ObjectNode resize = Json.object().set("window", named(window)).put("action", "resize");
            resize.put("w", window.bounds().w()).put("h", window.bounds().h());
            steps.add(FlowStep.of("computer_window", resize));
        }
        places.forEach((key, hit) -> arguments.set(key, place(hit, window)));
        boolean counted = arguments.findValuesAsString("selector").stream().anyMatch(SelectorWriter::counts);
        boolean byPixels = !places.values().stream().allMatch(TargetLookup.Hit::isOnControl);
        steps.add(FlowStep.of(tool, arguments.setAll(rest)).remarking(byPixels ? BY_PIXELS : counted ? COUNTED : ""));
        return steps;
    }

    private static ObjectNode place(TargetLookup.Hit hit, @Nullable Window window) {
        TargetLookup.Found found = hit.found();
        ObjectNode place = Json.object();
        if (found != null) {
            place.put("app_name", found.tree().app()).put("selector", found.selector());
        }
        Rect bounds = requireNonNull(
                found != null
                        ? found.element().bounds()
                        : requireNonNull(window).bounds());
        Point offset = hit.point().minus(bounds.origin());
        if (!bounds.contains(hit.point())) {
            throw new Failure(
                    Code.NO_SUCH_WINDOW,
                    "the point " + hit.point() + " was outside its window's content",
                    "use computer_window for a window's frame");
        } else if (found != null && found.element().role().isRange()) {
            return place.put("x", share(offset.x(), bounds.w())).put("y", share(offset.y(), bounds.h()));
        }
        return hit.isOnControl() ? place : place.put("x", offset.x()).put("y", offset.y());
    }

    private static String share(int part, int whole) {
        return String.format(Locale.ROOT, "%.1f%%", Math.min(99.9, (part + 0.5) * 100 / whole));
    }
}
