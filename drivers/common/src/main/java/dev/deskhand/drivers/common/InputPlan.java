package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A gesture as device events. This is the only place where one becomes the other.
 *
 * @param points the places that are aimed at, without those that a drag only passes
 */
public record InputPlan(List<InputEvent> events, List<Point> points) {
    private static final int MIN_DRAG_STEPS = 8;
    private static final int MAX_TIMES = 1000;

    static InputPlan of(Gesture gesture, InputPacing pacing) {
        var events = new ArrayList<InputEvent>();
        gesture.points().stream().limit(1).forEach(start -> events.add(new InputEvent.Motion(start, true)));
        if (gesture instanceof Gesture.Prolonged(Gesture once, Duration hold, int times)) {
            if (once instanceof Gesture.Prolonged || times < 1 || times > MAX_TIMES || hold.isNegative()) {
                throw Failure.invalid(
                        "a gesture cannot be repeated like that", "repeat it 1 to " + MAX_TIMES + " times");
            }
            List<InputEvent> one = eventsOf(once, hold, pacing);
            for (int count = 0; count < times; count++) {
                if (count > 0) {
                    events.add(new InputEvent.Pause(Gesture.PRESS));
                }
                events.addAll(one);
            }
        } else {
            events.addAll(eventsOf(gesture, Gesture.PRESS, pacing));
        }
        return new InputPlan(events, gesture.points());
    }

    /** The events of one kind, in order. */
    public <E extends InputEvent> Stream<E> all(Class<E> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast);
    }

    public boolean has(Class<? extends InputEvent> kind) {
        return events.stream().anyMatch(kind::isInstance);
    }

    /** The chords that are pressed and released. */
    public List<KeyChord> chords() {
        return all(InputEvent.Tap.class).map(InputEvent.Tap::chord).toList();
    }

    /** All that is typed, as it was given. */
    public String text() {
        return all(InputEvent.Text.class).map(InputEvent.Text::asGiven).collect(Collectors.joining());
    }

    private static List<InputEvent> holding(List<NamedKey> keys, List<InputEvent> during) {
        var events = new ArrayList<InputEvent>();
        keys.forEach(key -> events.add(new InputEvent.HeldKey(key, true)));
        events.addAll(during);
        keys.reversed().forEach(key -> events.add(new InputEvent.HeldKey(key, false)));
        return events;
    }

    private static List<InputEvent> pressing(Gesture.Button button, int click, List<InputEvent> during) {
        var events = new ArrayList<>(during);
        events.addFirst(new InputEvent.Button(button, true, click));
        events.addLast(new InputEvent.Button(button, false, click));
        return events;
    }

    private static List<InputEvent> eventsOf(Gesture gesture, Duration hold, InputPacing pacing) {
        var down = new InputEvent.Pause(hold);
        return switch (gesture) {
            case Gesture.Move _, Gesture.Prolonged _ -> List.of();
            case Gesture.Click click -> holding(click.held(), clicks(click, down));
            case Gesture.Drag drag ->
                eventsOf(
                        new Gesture.DragAlong(drag.points(), drag.button(), drag.duration(), drag.held()),
                        hold,
                        pacing);
            case Gesture.DragAlong drag -> holding(drag.held(), pressing(drag.button(), 1, steps(drag, down, pacing)));
            case Gesture.Scroll scroll ->
                Collections.nCopies(Math.max(0, scroll.ticks()), new InputEvent.Wheel(scroll.direction()));
            case Gesture.Type type -> pieces(type.text(), pacing);
            case Gesture.Press press -> List.of(new InputEvent.Tap(press.chord(), down));
        };
    }

    /** Only the last press of a double or triple click is held for long, or it would not count as one. */
    private static List<InputEvent> clicks(Gesture.Click click, InputEvent.Pause down) {
        var usual = new InputEvent.Pause(Gesture.PRESS);
        var events = new ArrayList<InputEvent>();
        for (int count = 1; count <= click.clicks(); count++) {
            if (count > 1) {
                events.add(usual);
            }
            events.addAll(pressing(click.button(), count, List.of(count == click.clicks() ? down : usual)));
        }
        return events;
    }

    /** Each stretch gets its share of the steps by its length, and at least one, so that every point is reached. */
    private static List<InputEvent> steps(Gesture.DragAlong drag, InputEvent.Pause first, InputPacing pacing) {
        List<Point> ways = IntStream.range(1, drag.path().size())
                .mapToObj(index -> drag.path().get(index).minus(drag.path().get(index - 1)))
                .toList();
        double whole = ways.stream().mapToDouble(InputPlan::length).sum();
        int wanted = Math.clamp(drag.duration().dividedBy(pacing.dragStep), MIN_DRAG_STEPS, pacing.maxDragSteps);
        var places = new ArrayList<Point>();
        for (int index = 0; index < ways.size(); index++) {
            Point way = ways.get(index);
            int steps = Math.max(1, (int) Math.round(wanted * length(way) / whole));
            for (int step = 1; step <= steps; step++) {
                places.add(drag.path().get(index).plus(new Point(way.x() * step / steps, way.y() * step / steps)));
            }
        }
        Duration each = drag.duration().dividedBy(Math.max(1, places.size()));
        var pause = new InputEvent.Pause(Collections.max(List.of(pacing.gap, each)));
        var events = new ArrayList<InputEvent>(first.isBrief() ? List.of() : List.of(first));
        places.forEach(next -> events.addAll(List.of(new InputEvent.Motion(next, false), pause)));
        return events;
    }

    private static double length(Point way) {
        return Math.max(1, Math.hypot(way.x(), way.y()));
    }

    private static List<InputEvent> pieces(String text, InputPacing pacing) {
        int[] all = text.codePoints().toArray();
        var events = new ArrayList<InputEvent>();
        for (int start = 0; start < all.length; ) {
            int end = start + Math.min(all.length - start, pacing.maxCharacters);
            if (end < all.length && all[end - 1] == '\r' && all[end] == '\n') {
                end--;
            }
            if (start > 0) {
                events.add(new InputEvent.Pause(pacing.gap));
            }
            events.add(new InputEvent.Text(new String(all, start, end - start)));
            start = end;
        }
        return events;
    }
}
