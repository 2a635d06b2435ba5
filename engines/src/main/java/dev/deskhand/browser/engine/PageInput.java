package dev.deskhand.browser.engine;

import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.util.ArrayList;
import java.util.List;

/** One step of input. Points are CSS pixels of the viewport. */
public sealed interface PageInput {
    /** A mouse button. */
    enum Button {
        LEFT,
        RIGHT,
        MIDDLE
    }

    record Move(double x, double y) implements PageInput {}

    record Down(Button button, int count) implements PageInput {}

    record Up(Button button, int count) implements PageInput {}

    record Wheel(int deltaX, int deltaY) implements PageInput {}

    record KeyDown(Key key) implements PageInput {}

    record KeyUp(Key key) implements PageInput {}

    /** Text that arrives whole, as from an input method. */
    record Insert(String text) implements PageInput {}

    /** Lets the page take the earlier input, and then lets time pass. */
    record Pause(int millis) implements PageInput {}

    /** The steps, with the keys held around them. */
    static List<PageInput> holding(List<NamedKey> keys, List<PageInput> steps) {
        var all = new ArrayList<PageInput>();
        keys.forEach(key -> all.add(new KeyDown(key)));
        all.addAll(steps);
        keys.reversed().forEach(key -> all.add(new KeyUp(key)));
        return all;
    }

    static List<PageInput> tap(Key key) {
        return List.of(new KeyDown(key), new KeyUp(key));
    }

    /** What lets go of whatever these steps leave down. */
    static List<PageInput> releasing(List<PageInput> sent) {
        var releases = new ArrayList<PageInput>();
        for (PageInput step : sent) {
            switch (step) {
                case Down(Button button, int count) -> releases.addFirst(new Up(button, count));
                case KeyDown(Key key) -> releases.addFirst(new KeyUp(key));
                default -> releases.remove(step);
            }
        }
        return releases;
    }
}
