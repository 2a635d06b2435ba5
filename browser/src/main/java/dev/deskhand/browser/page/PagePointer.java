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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Clicks, hovers and scrolls at elements, after checking that the pointer would reach them. */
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
    public record Checked(boolean already, FieldOutcome outcome) {}

    record Spot(PageElement element, Move point) {}

    public PageElement click(Aim aim, Click click) {
        return new TargetFinder(access).use(aim.target(), element -> click(element, aim, click));
    }

    /** Clicks an element that belongs to the target, such as one of its options. */
    PageElement click(PageTarget owner, PageElement part) {
        return click(part, new Aim(owner, null, false), Click.PLAIN);
    }

    /** Clicks whatever lies at the point. */
    public void click(PicturedPoints at, Click click) {
        access.deliver(click.at(at.points().getFirst()), at.first().element().document());
    }

    private PageElement click(PageElement element, Aim aim, Click click) {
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
    }

    /** Clicks only if the box is not as wanted. */
    public Checked check(Aim aim, Click click, boolean wanted) {
        record Box(PageElement element, JsonNode facts) {}
        Box box = new TargetFinder(access)
                .use(aim.target(), element -> new Box(element, access.ask(element, "checkable")));
        JsonNode before = box.facts;
        FieldOutcome held = FieldOutcome.held(FieldCheck.of(
                aim.target(),
                box.element,
                (again, element) -> again.ask(element, "checkable")
                        .path("state")
                        .asString("")
                        .equals(String.valueOf(wanted))));
        if (!before.hasNonNull("state")) {
            throw aim.target().unfit("is no checkbox, radio button or switch", "leave out checked");
        } else if (before.path("state").asString().equals(String.valueOf(wanted))) {
            return new Checked(true, held);
        } else if (!wanted && before.path("radio").asBoolean()) {
            throw Failure.invalid("a radio button cannot be unchecked", "check another of its group");
        }
        return SecondLook.after(
                access, box.element, () -> toggle(aim, click, wanted, held), Checked::outcome, (checked, loss) -> {
                    if (loss == SecondLook.Loss.CHANGED) {
                        throw leftAsItWas(aim, wanted);
                    }
                    return checked;
                });
    }

    private static Failure leftAsItWas(Aim aim, boolean wanted) {
        return new Failure(
                Code.NOT_ACTIONABLE,
                aim.target() + " was clicked, but the page left it " + (wanted ? "unchecked" : "checked"),
                "see why with browse_snapshot");
    }

    private Checked toggle(Aim aim, Click click, boolean wanted, FieldOutcome held) {
        var unread = new Checked(false, FieldOutcome.UNREAD);
        PageElement clicked = click(aim, click);
        if (access.interrupted()) {
            return unread;
        }
        Optional<Checked> read = access.retrying(() -> access.unlessLeaving(limit -> {
            JsonNode after = access.until(limit).ask(clicked, "checkable");
            if (!after.path("state").asString("").equals(String.valueOf(wanted))) {
                throw leftAsItWas(aim, wanted);
            }
            return new Checked(false, held);
        }));
        return read.orElse(unread);
    }

    public void hover(Aim aim, List<NamedKey> held, int holdMillis) {
        hover(locate(aim, false), held, holdMillis);
    }

    public void hover(PicturedPoints at, List<NamedKey> held, int holdMillis) {
        hover(new Spot(at.first().element(), at.points().getFirst()), held, holdMillis);
    }

    private void hover(Spot spot, List<NamedKey> held, int holdMillis) {
        access.deliver(PageInput.holding(held, List.of(spot.point, new Pause(holdMillis))), spot.element.document());
    }

    /** Turns the wheel over the target, or else over the middle of the page, and tells where that left it. */
    public JsonNode wheel(@Nullable Aim at, Wheel wheel, List<NamedKey> held) {
        return wheelOver(at == null ? null : locate(at, false), wheel, held);
    }

    public JsonNode wheel(PicturedPoints at, Wheel wheel, List<NamedKey> held) {
        return wheelOver(new Spot(at.first().element(), at.points().getFirst()), wheel, held);
    }

    private JsonNode wheelOver(@Nullable Spot spot, Wheel wheel, List<NamedKey> held) {
        FrameDocument document = spot == null ? access.document() : spot.element.document();
        Move point = spot == null ? middle(document) : spot.point;
        return access.deliver(PageInput.holding(held, List.of(point, new Pause(0), wheel)), document)
                .flatMap(_ -> access.unlessInterrupted(() -> access.unlessLeaving(
                        limit -> document.ask(limit, "scrolled", spot == null ? null : spot.element.id()))))
                .orElse(Json.object());
    }

    /** The point at the start or the end of the words that are being selected in the element. */
    Move edgeOfWords(PageTarget target, PageElement element, String edge) {
        JsonNode point =
                access.unobstructed(access.ask(element, "aim", Json.object().put("edge", edge)), target);
        return inTopViewport(element, point, new Aim(target, null, false));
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

    Spot locate(Aim aim, boolean press) {
        return new TargetFinder(access)
                .use(aim.target(), element -> new Spot(element, pointOn(element, aim, press, false)));
    }

    Move pointOn(PageElement element, Aim aim, boolean press, boolean watch) {
        ObjectNode how = Json.object()
                .put("force", aim.force())
                .put("press", press)
                .put("watch", watch)
                .put("words", PageWords.namedBy(aim.target()));
        Position position = aim.position();
        if (position != null) {
            how.putObject("position").put("x", position.x()).put("y", position.y());
        }
        JsonNode own = access.unobstructed(access.ask(element, "aim", how), aim.target());
        if (own.has("times")) {
            throw PageWords.repeated(aim.target(), own.path("times").asInt());
        }
        Move point = inTopViewport(element, own, aim);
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
        return PicturedPoints.moveTo(point);
    }
}
