package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.Document;
import dev.deskhand.browser.engine.Stroke;
import dev.deskhand.browser.engine.Tab;
import dev.deskhand.browser.session.Element;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.ui.keys.NamedKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Clicks, hovers, drags and scrolls at elements, after checking that the pointer would reach them. */
public record Pointer(Visit visit) {
    /** CSS pixels from the corner of an element's padding box. */
    public record Position(
            @Arg(min = 0, max = 100_000) double x,
            @Arg(min = 0, max = 100_000) double y) {}

    /**
     * Where and how to point.
     *
     * @param force skips the checks that the element is visible, enabled and uncovered
     */
    public record Aim(Target target, @Nullable Position position, boolean force) {}

    /** One click, or a double or triple one. */
    public record Click(Stroke.Button button, int count, int holdMillis, List<NamedKey> held) {
        public static final Click PLAIN = new Click(Stroke.Button.LEFT, 1, 0, List.of());

        List<Stroke> at(Stroke.Move point) {
            var strokes = new ArrayList<Stroke>(List.of(point));
            for (int nth = 1; nth <= count; nth++) {
                strokes.add(new Stroke.Down(button, nth));
                if (holdMillis > 0) {
                    strokes.add(new Stroke.Pause(holdMillis));
                }
                strokes.add(new Stroke.Up(button, nth));
            }
            return Stroke.holding(held, strokes);
        }
    }

    /** What came of putting a box in a state. */
    public enum Checked {
        ALREADY,
        CONFIRMED,
        /** It was clicked, and the page moved on or opened a dialog before it could be read. */
        UNREAD
    }

    private record Spot(Element element, Stroke.Move point) {}

    public Element click(Aim aim, Click click) {
        return new Finder(visit).use(aim.target(), element -> {
            var spot = new Spot(element, pointOn(element, aim, true, !aim.force()));
            JsonNode seen =
                    visit.deliver(click.at(spot.point), spot.element.document()).orElse(null);
            if (seen != null && seen.hasNonNull("missed")) {
                throw visit.covered(aim.target(), seen.path("missed"));
            } else if (seen != null
                    && !aim.force()
                    && spot.element.frame() != null
                    && !seen.path("seen").asBoolean()) {
                throw new Failure(
                        Code.EFFECT_UNKNOWN,
                        "the frame of " + aim.target() + " did not see the click, which may have landed beside it",
                        "check the page before clicking again");
            }
            return spot.element;
        });
    }

    /** Clicks only if the box is not as wanted. */
    public Checked check(Aim aim, Click click, boolean wanted) {
        JsonNode before = new Finder(visit).use(aim.target(), element -> visit.ask(element, "checkable"));
        if (!before.hasNonNull("state")) {
            throw Target.malformed(
                    aim.target().written(), "is no checkbox, radio button or switch", "leave out checked");
        } else if (before.path("state").asString().equals(String.valueOf(wanted))) {
            return Checked.ALREADY;
        } else if (!wanted && before.path("radio").asBoolean()) {
            throw Failure.invalid("a radio button cannot be unchecked", "check another of its group");
        }
        Element clicked = click(aim, click);
        if (visit.interrupted()) {
            return Checked.UNREAD;
        }
        Optional<Checked> read = visit.persist(() -> visit.unlessLeaving(limit -> {
            if (!clicked.document()
                    .ask(limit, "checkable", clicked.id())
                    .path("state")
                    .asString("")
                    .equals(String.valueOf(wanted))) {
                throw new Failure(
                        Code.NOT_ACTIONABLE,
                        aim.target() + " was clicked, but the page left it " + (wanted ? "unchecked" : "checked"),
                        "see why with browse_snapshot");
            }
            return Checked.CONFIRMED;
        }));
        return read.orElse(Checked.UNREAD);
    }

    public void hover(Aim aim, List<NamedKey> held, int holdMillis) {
        Spot spot = locate(aim, false, false);
        visit.deliver(Stroke.holding(held, List.of(spot.point, new Stroke.Pause(holdMillis))), spot.element.document());
    }

    public void drag(Aim from, Aim to, int steps) {
        Element goal = locate(to, false, false).element;
        Spot start = locate(from, true, false);
        var pause = new Stroke.Pause(0);
        var nudged = new Stroke.Move(start.point.x() + 5, start.point.y() + 5);
        Supplier<List<Stroke>> lift =
                () -> List.of(start.point, new Stroke.Down(Stroke.Button.LEFT, 1), pause, nudged, pause);
        // The goal is aimed at only now, since that may scroll, and by force, since what is dragged may lie over it.
        Supplier<List<Stroke>> carry = () -> {
            Stroke.Move end = pointOn(goal, new Aim(to.target(), to.position(), true), false, false);
            var strokes = new ArrayList<Stroke>();
            for (int step = 1; step <= steps; step++) {
                double part = (double) step / steps;
                strokes.add(new Stroke.Move(
                        nudged.x() + (end.x() - nudged.x()) * part, nudged.y() + (end.y() - nudged.y()) * part));
                strokes.add(pause);
            }
            // A drop needs a second move over its target, which is when the target may accept it.
            strokes.addAll(List.of(end, pause, new Stroke.Up(Stroke.Button.LEFT, 1)));
            return strokes;
        };
        visit.deliver(
                () -> Stream.of(lift, carry)
                        .flatMap(part -> part.get().stream())
                        .iterator(),
                goal.document());
    }

    /** Turns the wheel over the target, or else over the middle of the page, and tells where that left it. */
    public JsonNode wheel(@Nullable Aim at, Stroke.Wheel wheel, List<NamedKey> held) {
        Spot spot = at == null ? null : locate(at, false, false);
        Document document = spot == null ? visit.document() : spot.element.document();
        Stroke.Move point = spot == null ? middle(document) : spot.point;
        return visit.deliver(Stroke.holding(held, List.of(point, new Stroke.Pause(0), wheel)), document)
                .flatMap(_ -> visit.setOff(() -> visit.unlessLeaving(
                        limit -> document.ask(limit, "scrolled", spot == null ? null : spot.element.id()))))
                .orElse(Json.object());
    }

    /** Scrolls to the element and gives its box in the top viewport. */
    public Tab.Area reveal(Target target) {
        return new Finder(visit).use(target, element -> {
            JsonNode box = visit.unobstructed(visit.ask(element, "reveal"), target);
            double width = box.path("width").asDouble();
            double height = box.path("height").asDouble();
            var middle = Json.object()
                    .put("x", box.path("x").asDouble() + width / 2)
                    .put("y", box.path("y").asDouble() + height / 2);
            Stroke.Move centre = inTopViewport(element, middle, new Aim(target, null, true));
            return new Tab.Area(centre.x() - width / 2, centre.y() - height / 2, width, height);
        });
    }

    private Stroke.Move middle(Document document) {
        JsonNode view = document.ask(visit.deadline(), "about").path("view");
        return new Stroke.Move(
                view.path("width").asDouble() / 2, view.path("height").asDouble() / 2);
    }

    private Spot locate(Aim aim, boolean press, boolean watch) {
        return new Finder(visit).use(aim.target(), element -> new Spot(element, pointOn(element, aim, press, watch)));
    }

    private Stroke.Move pointOn(Element element, Aim aim, boolean press, boolean watch) {
        ObjectNode how =
                Json.object().put("force", aim.force()).put("press", press).put("watch", watch);
        Position position = aim.position();
        if (position != null) {
            how.putObject("position").put("x", position.x()).put("y", position.y());
        }
        Stroke.Move point =
                inTopViewport(element, visit.unobstructed(visit.ask(element, "aim", how), aim.target()), aim);
        if (element.frame() != null && !aim.force()) {
            // The browser routes input among frames by what it last drew, which lags behind a scroll or a load.
            visit.tab().input(List.of(point), visit.deadline());
            if (!visit.ask(element, "isHovered").asBoolean(false)) {
                visit.unobstructed(
                        Json.object().put("obstacle", "is in a frame that the pointer does not reach"), aim.target());
            }
        }
        return point;
    }

    private Stroke.Move inTopViewport(Element element, JsonNode inOwn, Aim aim) {
        JsonNode point = inOwn;
        for (Element frame = element.frame(); frame != null; frame = frame.frame()) {
            point = visit.unobstructed(visit.ask(frame, "through", point, aim.force()), aim.target());
        }
        return new Stroke.Move(point.path("x").asDouble(), point.path("y").asDouble());
    }
}
