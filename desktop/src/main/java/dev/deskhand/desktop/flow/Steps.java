package dev.deskhand.desktop.flow;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.Step;
import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.Deed;
import dev.deskhand.desktop.run.Report;
import dev.deskhand.desktop.selector.Locator;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.Secrets;
import dev.deskhand.ui.tree.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The forms that desktop steps take. */
final class Steps {
    private static final String COUNTED =
            "an element has no name of its own, so it is found by its position among others";
    private static final String BY_PIXELS =
            "a point is kept as pixels from a corner, so nothing checks what is drawn there";

    private Steps() {}

    /** {@code after} is the element once the deed was done. A toggle is kept as the state that it reached. */
    static Step deed(String app, String selector, Deed deed, Element after, String text, String label) {
        ObjectNode arguments = Json.object()
                .put("app_name", app)
                .put("action", deed.toString())
                .put("selector", selector);
        Step step = Step.of("computer_act", arguments).remarking(Locator.counts(selector) ? COUNTED : "");
        if (deed == Deed.TOGGLE && after.is(State.CHECKABLE) && !after.is(State.MIXED)) {
            arguments.put("action", Deed.SET_VALUE.toString()).put("text", after.is(State.CHECKED) ? "on" : "off");
        } else if (deed == Deed.SET_VALUE) {
            arguments.put("text", text);
            boolean choice = after.is(State.CHECKABLE)
                    || after.role() == Role.SLIDER
                    || (after.role() == Role.COMBO_BOX && !after.is(State.EDITABLE));
            return choice ? step : step.typing("text", label, !after.is(State.SECRET) && !Secrets.isSecretName(label));
        }
        return step;
    }

    static Step check(String app, String selector) {
        return Step.of(Step.CHECK, Json.object().put("app_name", app).put("selector", selector));
    }

    static List<Step> of(Report report) {
        String app = report.sheet().tree().app();
        return report.moves().stream()
                .map(move -> deed(app, move.selector(), move.deed(), move.element(), move.text(), move.input()))
                .toList();
    }

    static ObjectNode named(Window window) {
        return Json.object().put("app", window.app()).put("title", window.title());
    }

    /** {@code places} has what lies under each of the call's points, by the argument that is to name it. */
    static List<Step> pointer(String tool, ObjectNode rest, Map<String, Survey.Hit> places) {
        Survey.Hit first = places.values().iterator().next();
        boolean plainClick = tool.equals("computer_click")
                && rest.path("button").asString("left").equals("left")
                && rest.path("clicks").asInt(1) == 1
                && !rest.has("modifiers");
        if (plainClick && first.isOnControl()) {
            Tree tree = requireNonNull(first.tree());
            Element element = requireNonNull(first.element());
            return List.of(deed(tree.app(), Locator.of(element, tree.root()), Deed.CLICK, element, "", ""));
        }
        var steps = new ArrayList<Step>();
        ObjectNode arguments = Json.object();
        Window window = first.window();
        if (window != null) {
            arguments.set("window", named(window));
        }
        if (places.values().stream().anyMatch(hit -> hit.element() == null)) {
            if (window == null) {
                throw new Failure(
                        Code.NO_TREE,
                        "it went from a menu to a program that exposes no elements",
                        "use the keys instead");
            }
            // With no elements to go by, a point means the same only in a window of the same size.
            steps.add(Step.of(
                    "computer_window",
                    Json.object()
                            .set("window", named(window))
                            .put("action", "resize")
                            .put("w", window.bounds().w())
                            .put("h", window.bounds().h())));
        }
        places.forEach((key, hit) -> arguments.set(key, place(hit, window)));
        boolean counted = arguments.findValuesAsString("selector").stream().anyMatch(Locator::counts);
        steps.add(Step.of(tool, arguments.setAll(rest))
                .remarking(
                        !places.values().stream().allMatch(Survey.Hit::isOnControl)
                                ? BY_PIXELS
                                : counted ? COUNTED : ""));
        return steps;
    }

    private static ObjectNode place(Survey.Hit hit, @Nullable Window window) {
        Element element = hit.element();
        Tree tree = hit.tree();
        ObjectNode place = Json.object();
        if (element != null && tree != null) {
            place.put("app_name", tree.app()).put("selector", Locator.of(element, tree.root()));
        }
        Rect bounds = element != null
                ? requireNonNull(element.bounds())
                : requireNonNull(window).bounds();
        Point offset = hit.point().minus(bounds.origin());
        if (!bounds.contains(hit.point())) {
            throw new Failure(
                    Code.NO_SUCH_WINDOW,
                    "the point " + hit.point() + " was outside its window's content",
                    "use computer_window for a window's frame");
        } else if (element != null && element.role().isRange()) {
            return place.put("x", share(offset.x(), bounds.w())).put("y", share(offset.y(), bounds.h()));
        }
        return hit.isOnControl() ? place : place.put("x", offset.x()).put("y", offset.y());
    }

    private static String share(int part, int whole) {
        return String.format(Locale.ROOT, "%.1f%%", Math.min(99.9, (part + 0.5) * 100 / whole));
    }
}
