package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.LabelInference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Finds a point at which the pointer reaches an element and nothing else. */
record PressPoint(LiveElement live) {
    /** Where the points that are tried lie across and down the element, in hundredths, best first. */
    private static final List<Integer> ACROSS = List.of(50, 25, 75, 8, 92);

    private static final List<Integer> DOWN = List.of(50, 25, 75);
    private static final int DOUBLE_CLICK_REACH = 7;
    private static final int MOST_TESTS = 6;
    private static final int MOST_POP_UPS = 5;

    /** What is in the way. {@code area} is null if it says nothing of other points. */
    private record Obstacle(
            String name, String nextStep, @Nullable Rect area) {}

    /** Brings the element into view if need be, and tells whether it then has a place on the screen. */
    boolean reveal() {
        return scroll() || (!live.element().is(ElementState.VISIBLE) && showsItsTabs() && scroll());
    }

    /** Whether it lay on the page of a tab that has now been selected. */
    private boolean showsItsTabs() {
        boolean turned = false;
        for (Element outer : live.ancestors(true).reversed()) {
            if (outer.role() == ElementRole.TAB && !outer.is(ElementState.SELECTED)) {
                LiveElement tab = live.other(outer);
                turned |= tab.ask(Verb.SELECT, "") && tab.comesTo(now -> now.is(ElementState.SELECTED));
                live.awaitProgram();
            }
        }
        return turned;
    }

    private boolean scroll() {
        if (live.refresh().bounds() == null && (live.ask(Verb.REVEAL, "") || scrollsWithCaret())) {
            // Scrolling may be animated, so the place counts only once two reads agree on it.
            var last = new AtomicReference<@Nullable Rect>();
            var _ = live.comesTo(now -> now.bounds() != null && now.bounds().equals(last.getAndSet(now.bounds())));
        }
        return live.element().bounds() != null;
    }

    /** A paragraph on another page of a document comes into view when it gets the caret. */
    private boolean scrollsWithCaret() {
        Element element = live.element();
        return element.role() == ElementRole.TEXT_AREA && !element.is(ElementState.VISIBLE) && live.ask(Verb.FOCUS, "");
    }

    /** Goes by the element as it was last read. */
    Rect bounds() {
        Rect bounds = live.element().bounds();
        if (bounds == null) {
            String why =
                    live.element().is(ElementState.VISIBLE) ? " has no known place on the screen" : " is not on screen";
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    live.label() + why + ", so it was not pressed",
                    "bring it into view first, or use an action that needs no pointer");
        }
        return bounds;
    }

    Point find() {
        Rect bounds = bounds();
        closePopUpsOver(bounds.center());
        var obstacles = new ArrayList<Obstacle>();
        for (Point point : candidates(bounds)) {
            if (obstacles.size() < MOST_TESTS
                    && obstacles.stream().noneMatch(known -> known.area != null && known.area.contains(point))) {
                Optional<Obstacle> obstacle = windowAt(point).or(() -> elementAt(point));
                if (obstacle.isEmpty()) {
                    return point;
                }
                obstacles.add(obstacle.get());
            }
        }
        Obstacle first = obstacles.getFirst();
        throw new Failure(
                Code.NOT_ACTIONABLE,
                live.label() + " is covered by " + first.name + ", so it was not pressed",
                first.nextStep);
    }

    /** An open menu, or a field's completions, would take a press anywhere else in its program, and only close. */
    private void closePopUpsOver(Point point) {
        for (int closed = 0; closed < MOST_POP_UPS && ownPopUpGrabs() && isOutsidePopUps(point); closed++) {
            live.awaitProgram();
            if (ownPopUpGrabs()) {
                live.desktop()
                        .perform(
                                new InputAction(new Gesture.Press(KeyChord.parse(List.of("escape"))), null, null),
                                live.deadline);
                live.awaitProgram();
            }
        }
    }

    private boolean ownPopUpGrabs() {
        return Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED),
                        () -> live.desktop().windows().grab(live.deadline))
                .orElse(Optional.empty())
                .filter(grab -> grab.popUp() && grab.clicks())
                .filter(grab -> grab.windows().stream().anyMatch(live::isIn))
                .isPresent();
    }

    private boolean isOutsidePopUps(Point point) {
        return live.desktop().windows().at(point, live.deadline).isPresent()
                || coverAt(point).filter(cover -> cover.id().isEmpty()).isPresent();
    }

    /** A row or a tab may hold a button of its own, which is kept clear of. */
    private List<Point> candidates(Rect bounds) {
        Element element = live.element();
        List<Element> inner = element.role().isItem() || element.role() == ElementRole.TAB
                ? element.stream()
                        .skip(1)
                        .filter(part -> part.role().isPressed())
                        .toList()
                : List.of();
        Optional<Rect> recent = element.role().isPressed() ? Optional.empty() : aroundPointer();
        return DOWN.stream()
                .flatMap(down -> ACROSS.stream()
                        .map(across ->
                                bounds.origin().plus(new Point(bounds.w() * across / 100, bounds.h() * down / 100))))
                .distinct()
                .sorted(Comparator.<Point, Boolean>comparing(
                                point -> inner.stream().anyMatch(part -> ElementCovers.isAt(part, point)))
                        .thenComparing(point ->
                                recent.filter(area -> area.contains(point)).isPresent()))
                .toList();
    }

    /** A press where the last one was would make a double click of the two, which opens an item. */
    private Optional<Rect> aroundPointer() {
        Input input = live.desktop().input();
        return Optional.of(input)
                .filter(Input::readsPointer)
                .map(_ -> input.pointer(live.deadline))
                .map(at -> new Rect(
                        at.x() - DOUBLE_CLICK_REACH,
                        at.y() - DOUBLE_CLICK_REACH,
                        2 * DOUBLE_CLICK_REACH,
                        2 * DOUBLE_CLICK_REACH));
    }

    private Optional<Obstacle> windowAt(Point point) {
        Windows windows = live.desktop().windows();
        return windows.at(point, live.deadline)
                .map(id -> windows.get(id, live.deadline))
                .filter(window -> !live.isIn(window))
                .map(window -> new Obstacle(
                        "window " + window.id() + " " + Texts.quote(window.title(), 100),
                        "deal with that window first",
                        window.bounds()));
    }

    private Optional<Obstacle> elementAt(Point point) {
        return coverAt(point).map(cover -> obstacle(LabelInference.inferredIn(cover), point));
    }

    private Optional<Element> coverAt(Point point) {
        String id = live.element().id();
        return Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED),
                        () -> live.desktop().elements().coverAt(id, point, live.deadline))
                .orElseGet(() -> ElementCovers.in(
                        live.reader
                                .read(TreeQuery.of(live.surroundings()).withValues(Set.of(), 0), live.deadline)
                                .root(),
                        id,
                        point));
    }

    private Obstacle obstacle(Element cover, Point point) {
        if (cover.id().isEmpty()) {
            return new Obstacle("an open menu or pop-up", "close that with computer_key escape", cover.bounds());
        } else if (cover.stream()
                .anyMatch(part -> part.id().equals(live.element().id()))) {
            return new Obstacle("something nameless", "see what it is with computer_screenshot", null);
        }
        return new Obstacle(
                live.reader.refs().label(ElementCovers.namedPart(cover, point)),
                "close or move that first",
                cover.bounds());
    }
}
