package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageInput.Button;
import dev.deskhand.browser.engine.PageInput.Down;
import dev.deskhand.browser.engine.PageInput.Move;
import dev.deskhand.browser.engine.PageInput.Pause;
import dev.deskhand.browser.engine.PageInput.Up;
import dev.deskhand.browser.engine.PageInput.Wheel;
import dev.deskhand.browser.session.PageElement;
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
public record PagePointer(PageAccess access) {
    /** CSS pixels from the corner of an element's padding box. */
    public record Position(
            @Arg(min = 0, max = 100_000) double x,
            @Arg(min = 0, max = 100_000) double y) {}

    /**
     * Where and how to point.
     *
     * @param force skips the checks that the element is visible, enabled and uncovered
     */
    public record Aim(PageTarget target, @Nullable Position position, boolean force) {}

    /** One click, or a double or triple one. */
    public record Click(Button button, int count, int holdMillis, List<NamedKey> held) {
        public static final Click PLAIN = new Click(Button.LEFT, 1, 0, List.of());

        List<PageInput> at(Move point) {
            var strokes = new ArrayList<PageInput>(List.of(point));
            for (int nth = 1; nth <= count; nth++) {
                strokes.add(new Down(button, nth));
                if (holdMillis > 0) {
                    strokes.add(new Pause(holdMillis));
                }
                strokes.add(new Up(button, nth));
            }
            return PageInput.holding(held, strokes);
        }
    }

    /** What came of putting a box in a state. */
    public enum Checked {
        ALREADY,
        CONFIRMED,
        /** It was clicked, and the page moved on or opened a dialog before it could be read. */
        UNREAD
    }

    private record Spot(PageElement element, Move point) {}

    public PageElement click(Aim aim, Click click) {
        return new TargetFinder(access).use(aim.target(), element -> {
            Move point = pointOn(element, aim, true, !aim.force());
            JsonNode seen = access.deliver(click.at(point), element.document()).orElse(null);
            if (seen != null && seen.hasNonNull("missed")) {
                throw access.covered(aim.target(), seen.path("missed"));
            } else if (seen != null
                    && !aim.force()
                    && element.frame() != null
                    && !seen.path("seen").asBoolean()) {
                throw new Failure(
                        Code.EFFECT_UNKNOWN,
                        "the frame of " + aim.target() + " did not see the click, which may have landed beside it",
                        "check the page before clicking again");
            }
            return element;
        });
    }

    /** Clicks only if the box is not as wanted. */
    public Checked check(Aim aim, Click click, boolean wanted) {
        JsonNode before = new TargetFinder(access).use(aim.target(), element -> access.ask(element, "checkable"));
        if (!before.hasNonNull("state")) {
            throw aim.target().unfit("is no checkbox, radio button or switch", "leave out checked");
        } else if (before.path("state").asString().equals(String.valueOf(wanted))) {
            return Checked.ALREADY;
        } else if (!wanted && before.path("radio").asBoolean()) {
            throw Failure.invalid("a radio button cannot be unchecked", "check another of its group");
        }
        PageElement clicked = click(aim, click);
        if (access.interrupted()) {
            return Checked.UNREAD;
        }
        Optional<Checked> read = access.retrying(() -> access.unlessLeaving(limit -> {
            JsonNode after = access.until(limit).ask(clicked, "checkable");
            if (!after.path("state").asString("").equals(String.valueOf(wanted))) {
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
        Spot spot = locate(aim, false);
        access.deliver(PageInput.holding(held, List.of(spot.point, new Pause(holdMillis))), spot.element.document());
    }

    public void drag(Aim from, Aim to, int steps) {
        PageElement goal = locate(to, false).element;
        Spot start = locate(from, true);
        var pause = new Pause(0);
        var nudged = new Move(start.point.x() + 5, start.point.y() + 5);
        Supplier<List<PageInput>> lift = () -> List.of(start.point, new Down(Button.LEFT, 1), pause, nudged, pause);
        // The goal is aimed at only now, since that may scroll, and by force, since what is dragged may lie over it.
        Supplier<List<PageInput>> carry = () -> {
            Move end = pointOn(goal, new Aim(to.target(), to.position(), true), false, false);
            var strokes = new ArrayList<PageInput>();
            for (int step = 1; step <= steps; step++) {
                double part = (double) step / steps;
                strokes.add(new Move(
                        nudged.x() + (end.x() - nudged.x()) * part, nudged.y() + (end.y() - nudged.y()) * part));
                strokes.add(pause);
            }
            // A drop needs a second move over its target, which is when the target may accept it.
            strokes.addAll(List.of(end, pause, new Up(Button.LEFT, 1)));
            return strokes;
        };
        Iterable<PageInput> both = () ->
                Stream.of(lift, carry).flatMap(part -> part.get().stream()).iterator();
        access.deliver(both, goal.document());
    }

    /** Turns the wheel over the target, or else over the middle of the page, and tells where that left it. */
    public JsonNode wheel(@Nullable Aim at, Wheel wheel, List<NamedKey> held) {
        Spot spot = at == null ? null : locate(at, false);
        FrameDocument document = spot == null ? access.document() : spot.element.document();
        Move point = spot == null ? middle(document) : spot.point;
        return access.deliver(PageInput.holding(held, List.of(point, new Pause(0), wheel)), document)
                .flatMap(_ -> access.unlessInterrupted(() -> access.unlessLeaving(
                        limit -> document.ask(limit, "scrolled", spot == null ? null : spot.element.id()))))
                .orElse(Json.object());
    }

    /** Scrolls to the element and gives its box in the top viewport. */
    public BrowserTab.Area reveal(PageTarget target) {
        return new TargetFinder(access).use(target, element -> {
            JsonNode box = access.unobstructed(access.ask(element, "reveal"), target);
            double width = box.path("width").asDouble();
            double height = box.path("height").asDouble();
            var middle = Json.object()
                    .put("x", box.path("x").asDouble() + width / 2)
                    .put("y", box.path("y").asDouble() + height / 2);
            Move centre = inTopViewport(element, middle, new Aim(target, null, true));
            return new BrowserTab.Area(centre.x() - width / 2, centre.y() - height / 2, width, height);
        });
    }

    private Move middle(FrameDocument document) {
        JsonNode view = document.ask(access.deadline(), "about").path("view");
        return new Move(view.path("width").asDouble() / 2, view.path("height").asDouble() / 2);
    }

    private Spot locate(Aim aim, boolean press) {
        return new TargetFinder(access)
                .use(aim.target(), element -> new Spot(element, pointOn(element, aim, press, false)));
    }

    private Move pointOn(PageElement element, Aim aim, boolean press, boolean watch) {
        ObjectNode how =
                Json.object().put("force", aim.force()).put("press", press).put("watch", watch);
        Position position = aim.position();
        if (position != null) {
            how.putObject("position").put("x", position.x()).put("y", position.y());
        }
        Move point = inTopViewport(element, access.unobstructed(access.ask(element, "aim", how), aim.target()), aim);
        if (element.frame() != null && !aim.force()) {
            // The browser routes input among frames by what it last drew, which lags behind a scroll or a load.
            access.tab().input(List.of(point), access.deadline());
            if (!access.ask(element, "isHovered").asBoolean(false)) {
                access.unobstructed(
                        Json.object().put("obstacle", "is in a frame that the pointer does not reach"), aim.target());
            }
        }
        return point;
    }

    private Move inTopViewport(PageElement element, JsonNode inOwn, Aim aim) {
        JsonNode point = inOwn;
        for (PageElement frame = element.frame(); frame != null; frame = frame.frame()) {
            point = access.unobstructed(access.ask(frame, "through", point, aim.force()), aim.target());
        }
        return new Move(point.path("x").asDouble(), point.path("y").asDouble());
    }
}
