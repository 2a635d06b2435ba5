package dev.deskhand.browser.engine;

import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.util.ArrayList;
import java.util.List;

/** One step of input. Points are CSS pixels of the viewport. */
public sealed interface Stroke {
    /** A mouse button. */
    enum Button {
        LEFT,
        RIGHT,
        MIDDLE
    }

    record Move(double x, double y) implements Stroke {}

    record Down(Button button, int count) implements Stroke {}

    record Up(Button button, int count) implements Stroke {}

    record Wheel(int deltaX, int deltaY) implements Stroke {}

    record KeyDown(Key key) implements Stroke {}

    record KeyUp(Key key) implements Stroke {}

    /** Text that arrives whole, as from an input method. */
    record Insert(String text) implements Stroke {}

    /** Lets the page take the earlier strokes, and then lets time pass. */
    record Pause(int millis) implements Stroke {}

    /** The strokes, with the keys held around them. */
    static List<Stroke> holding(List<NamedKey> keys, List<Stroke> strokes) {
        var all = new ArrayList<Stroke>();
        keys.forEach(key -> all.add(new KeyDown(key)));
        all.addAll(strokes);
        keys.reversed().forEach(key -> all.add(new KeyUp(key)));
        return all;
    }

    static List<Stroke> tap(Key key) {
        return List.of(new KeyDown(key), new KeyUp(key));
    }

    /** What lets go of whatever these strokes leave down. */
    static List<Stroke> releasing(List<Stroke> sent) {
        var releases = new ArrayList<Stroke>();
        for (Stroke stroke : sent) {
            switch (stroke) {
                case Down(Button button, int count) -> releases.addFirst(new Up(button, count));
                case KeyDown(Key key) -> releases.addFirst(new KeyUp(key));
                default -> releases.remove(stroke);
            }
        }
        return releases;
    }
}
