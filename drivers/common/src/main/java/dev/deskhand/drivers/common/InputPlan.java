package dev.deskhand.drivers.common;

import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A gesture as device events. This is the only place where one becomes the other.
 *
 * @param points the places that are aimed at, without those that a drag only passes
 */
public record InputPlan(List<InputEvent> events, List<Point> points) {
    private static final int MIN_DRAG_STEPS = 8;

    static InputPlan of(Gesture gesture, InputPacing pacing) {
        var events = new ArrayList<InputEvent>();
        gesture.points().stream().limit(1).forEach(start -> events.add(new InputEvent.Motion(start, true)));
        events.addAll(
                switch (gesture) {
                    case Gesture.Move _ -> List.of();
                    case Gesture.Click click -> holding(click.held(), clicks(click));
                    case Gesture.Drag drag -> holding(drag.held(), pressing(drag.button(), 1, steps(drag, pacing)));
                    case Gesture.Scroll scroll ->
                        Collections.nCopies(Math.max(0, scroll.ticks()), new InputEvent.Wheel(scroll.direction()));
                    case Gesture.Type type -> pieces(type.text(), pacing);
                    case Gesture.Press press -> List.of(new InputEvent.Tap(press.chord()));
                });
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

    private static List<InputEvent> clicks(Gesture.Click click) {
        var events = new ArrayList<InputEvent>();
        for (int count = 1; count <= click.clicks(); count++) {
            events.addAll(pressing(click.button(), count, List.of()));
        }
        return events;
    }

    private static List<InputEvent> steps(Gesture.Drag drag, InputPacing pacing) {
        int steps = Math.clamp(drag.duration().dividedBy(pacing.dragStep), MIN_DRAG_STEPS, pacing.maxDragSteps);
        Duration pause = Collections.max(List.of(pacing.gap, drag.duration().dividedBy(steps)));
        Point way = drag.to().minus(drag.from());
        var events = new ArrayList<InputEvent>();
        for (int step = 1; step <= steps; step++) {
            Point next = drag.from().plus(new Point(way.x() * step / steps, way.y() * step / steps));
            events.add(new InputEvent.Motion(next, false));
            events.add(new InputEvent.Pause(pause));
        }
        return events;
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
