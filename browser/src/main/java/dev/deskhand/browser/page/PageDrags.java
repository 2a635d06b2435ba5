package dev.deskhand.browser.page;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageInput.Button;
import dev.deskhand.browser.engine.PageInput.Move;
import dev.deskhand.browser.engine.PageInput.Pause;
import dev.deskhand.browser.page.PagePointer.Aim;
import dev.deskhand.browser.page.PicturedPoints.Pixel;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Drags between elements or along a path, and finds out whether the page made anything of it. */
public final class PageDrags {
    /** Longer than the long press that lists and boards wait for. */
    private static final int LONG_PRESS_MILLIS = 700;

    private static final Duration FOR_EFFECT = Duration.ofMillis(500);
    private static final Pause TAKEN = new Pause(0);

    /**
     * A drag: from an element or else the first pixel, through the pixels, to an element or else the last pixel.
     *
     * @param origin the element from whose corner the pixels count; null for those of the last screenshot
     * @param holdMillis null tries a long press if a short one moves nothing
     */
    public record Route(
            @Nullable Aim from,
            List<Pixel> pixels,
            @Nullable PageTarget origin,
            @Nullable Aim to,
            int steps,
            @Nullable Integer holdMillis) {
        @Override
        public String toString() {
            return (from == null ? pixels.getFirst() : from.target()) + " to "
                    + (to == null ? pixels.getLast() : to.target());
        }
    }

    /**
     * @param seen whether the page was seen to take it
     * @param remark sentences for the reply, each after a space
     */
    public record Dragged(boolean seen, String remark) {}

    /**
     * @param outcome what {@code drags.js} saw; empty if the page moved on
     * @param ontoAnother whether it ended on another element than it began on
     */
    private record Attempt(Optional<JsonNode> outcome, boolean ontoAnother, String remark) {
        boolean is(String fact) {
            return outcome.filter(known -> known.has(fact)).isPresent();
        }

        /** Pixels may also be meant to draw or to select text. */
        boolean ignored(Route route) {
            return outcome.isPresent()
                    && ontoAnother
                    && Stream.of("changed", "stirred", "dropped", "lifted", "unseen")
                            .noneMatch(this::is)
                    && (route.to != null || !is("selectedText"));
        }
    }

    private final PageAccess access;

    public PageDrags(PageAccess access) {
        this.access = access;
    }

    public Dragged drag(Route route) {
        Attempt made = attempt(route, route.holdMillis == null ? 0 : route.holdMillis);
        boolean again = made.ignored(route) && route.holdMillis == null;
        if (again) {
            made = attempt(route, LONG_PRESS_MILLIS);
        }
        boolean ontoTarget = made.ontoAnother && route.to != null;
        if (made.outcome.isEmpty()) {
            return new Dragged(false, made.remark);
        } else if (made.is("astray") && ontoTarget) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the drag of " + route + " moved it, but it did not end there",
                    "see where it is with browse_snapshot");
        } else if (made.is("refused")) {
            throw notTaken(route);
        } else if (made.is("changed")) {
            return new Dragged(true, (again ? " It needed a long press." : "") + made.remark);
        } else if (made.is("dropped")) {
            return new Dragged(
                    false, " The page got the drop, but nothing on it has moved or changed yet." + made.remark);
        } else if (made.is("stirred")) {
            return new Dragged(
                    false,
                    " No drop was seen: it did not move, and what changed elsewhere may have done so by itself."
                            + made.remark);
        } else if (made.ignored(route)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the drag of " + route + " dropped nothing: nothing on the page moved",
                    "drag its handle if it has one, or give a longer hold_ms");
        } else if (ontoTarget && !made.is("unseen")) {
            throw notTaken(route);
        } else if (made.is("unseen") || made.is("lifted")) {
            return new Dragged(false, made.remark);
        }
        String effect = made.is("selectedText")
                ? " That selected text, and moved nothing."
                : " No element of the page moved or changed.";
        return new Dragged(false, effect + made.remark);
    }

    private static Failure notTaken(Route route) {
        return new Failure(
                Code.NOT_ACTIONABLE,
                "the drag of " + route + " dropped nothing: the page let it be lifted, and did not take it there",
                "drop it on another target, or give to_position");
    }

    private Attempt attempt(Route route, int holdMillis) {
        var pointer = new PagePointer(access);
        PagePointer.Spot goal = route.to == null ? null : pointer.locate(route.to, false);
        var points = new ArrayList<Move>();
        PageElement source = null;
        PageElement under = goal == null ? null : goal.element();
        String remark = "";
        if (route.origin != null) {
            Pixel first = route.pixels.getFirst();
            PagePointer.Spot anchor =
                    pointer.locate(new Aim(route.origin, new PagePointer.Position(first.x(), first.y()), true), false);
            route.pixels.forEach(pixel -> points.add(new Move(
                    anchor.point().x() + pixel.x() - first.x(), anchor.point().y() + pixel.y() - first.y())));
            source = anchor.element();
        } else if (!route.pixels.isEmpty()) {
            PicturedPoints pictured = PicturedPoints.of(access, route.pixels, true);
            points.addAll(pictured.points());
            source = pictured.first().element();
            under = under == null ? pictured.last().element() : under;
            remark = pictured.remark();
        }
        if (route.from != null) {
            PagePointer.Spot start = pointer.locate(route.from, true);
            points.addFirst(start.point());
            source = start.element();
        }
        PageElement dragged = requireNonNull(source);
        List<FrameDocument> documents = Stream.of(dragged, goal == null ? dragged : goal.element())
                .map(PageElement::document)
                .distinct()
                .toList();
        documents.forEach(document -> document.ask(
                access.deadline(), "watchDrag", document.equals(dragged.document()) ? dragged.id() : null));
        try {
            var strokes = new Strokes(route, points, goal, documents.getLast(), holdMillis);
            Optional<JsonNode> outcome = access.deliver(strokes, documents.getLast())
                    .flatMap(_ -> outcome(documents, dragged.frame() == null ? points.getLast() : null));
            return new Attempt(outcome, under != null && !under.equals(dragged), remark);
        } finally {
            documents.forEach(document -> Failure.tolerating(() -> access.askDocument(document, "endDragWatch")));
        }
    }

    private Optional<JsonNode> outcome(List<FrameDocument> documents, @Nullable Move end) {
        var _ = access.askDocument(documents.getFirst(), "animationsEnded");
        Supplier<Optional<JsonNode>> look = () -> access.askDocument(documents.getFirst(), "dragOutcome", end)
                .map(own -> {
                    var all = Json.object();
                    Stream.concat(
                                    Stream.of(own),
                                    documents.stream()
                                            .skip(1)
                                            .flatMap(other ->
                                                    access.askDocument(other, "dragOutcome", (Object) null).stream()))
                            .flatMap(JsonNode::propertyStream)
                            .filter(fact -> fact.getValue().asBoolean(false))
                            .forEach(fact -> all.put(fact.getKey(), true));
                    return access.page().isFetching() ? all.put("dropped", true) : all;
                });
        return FieldKeyboard.awaiting(
                access,
                FOR_EFFECT,
                look,
                now -> (now.has("changed") && !now.has("astray") && !now.has("refused")) || now.has("unseen"));
    }

    /** The input of one drag. Each part is made only when the page has taken the one before. */
    private final class Strokes implements Iterable<PageInput> {
        private final Route route;
        private final List<Move> points;
        private final PagePointer.@Nullable Spot goal;
        private final FrameDocument document;
        private final int holdMillis;

        Strokes(
                Route route,
                List<Move> points,
                PagePointer.@Nullable Spot goal,
                FrameDocument document,
                int holdMillis) {
            this.route = route;
            this.points = points;
            this.goal = goal;
            this.document = document;
            this.holdMillis = holdMillis;
        }

        @Override
        public Iterator<PageInput> iterator() {
            return Stream.<Supplier<List<PageInput>>>of(this::press, this::lift, this::carry, this::linger, this::drop)
                    .flatMap(part -> part.get().stream())
                    .iterator();
        }

        private List<PageInput> press() {
            return List.of(points.getFirst(), new PageInput.Down(Button.LEFT, 1), new Pause(holdMillis));
        }

        private List<PageInput> lift() {
            if (holdMillis > 0) {
                // A busy page takes input before it runs the timer that ends a long press.
                var _ = access.askDocument(document, "dragAtRest");
            }
            Move start = points.getFirst();
            var strokes = new ArrayList<PageInput>();
            if (goal != null && points.size() == 1) {
                double distance =
                        Math.hypot(goal.point().x() - start.x(), goal.point().y() - start.y());
                Move nudged = distance < 6 ? goal.point() : between(start, goal.point(), 6 / distance);
                points.add(nudged);
                strokes.addAll(List.of(nudged, TAKEN));
                return strokes;
            }
            for (int leg = 1; leg < points.size(); leg++) {
                line(points.get(leg - 1), points.get(leg), Math.max(1, route.steps / (points.size() - 1)), strokes);
            }
            return strokes;
        }

        /** The goal is aimed at only now, since that may scroll, and by force, since what is dragged may lie over it. */
        private List<PageInput> carry() {
            var strokes = new ArrayList<PageInput>();
            if (goal != null) {
                Aim to = requireNonNull(route.to);
                PageElement zone = goal.element();
                if (to.position() == null) {
                    zone = new PageElement(
                            zone.document(), access.ask(zone, "dropZoneOf").asInt(), zone.frame());
                }
                Move end =
                        new PagePointer(access).pointOn(zone, new Aim(to.target(), to.position(), true), false, false);
                if (to.position() == null) {
                    end = past(end, PicturedPoints.moveTo(access.ask(goal.element(), "overshoot")));
                }
                line(points.getLast(), end, route.steps, strokes);
                points.add(end);
            }
            return strokes;
        }

        /** A little further in the main direction of the drag. */
        private Move past(Move end, Move by) {
            double across = end.x() - points.getFirst().x();
            double down = end.y() - points.getFirst().y();
            return Math.abs(across) > Math.abs(down)
                    ? new Move(end.x() + Math.copySign(by.x(), across), end.y())
                    : new Move(end.x(), end.y() + Math.copySign(by.y(), down));
        }

        /** A drop needs a second move over its target, which is when the target may accept it. */
        private List<PageInput> linger() {
            var _ = access.askDocument(document, "dragAtRest");
            return List.of(points.getLast(), TAKEN);
        }

        private List<PageInput> drop() {
            var _ = access.askDocument(document, "dragAtRest");
            return List.of(new PageInput.Up(Button.LEFT, 1));
        }
    }

    private static void line(Move from, Move to, int steps, List<PageInput> strokes) {
        for (int step = 1; step <= steps; step++) {
            strokes.addAll(List.of(between(from, to, (double) step / steps), TAKEN));
        }
    }

    private static Move between(Move from, Move to, double part) {
        return new Move(from.x() + (to.x() - from.x()) * part, from.y() + (to.y() - from.y()) * part);
    }
}
