package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a request for the pointer or the keys into gestures, and the words that report them. */
final class Motions {
    private static final int MOST_NOTCHES = 50;
    private static final Duration DRAG_TIME = Duration.ofMillis(200);

    record Motion(List<Gesture> gestures, String detail) {}

    private final ActRequest act;
    private final Viewport viewport;
    private boolean strayed;

    private Motions(ActRequest act, Viewport viewport) {
        this.act = act;
        this.viewport = viewport;
    }

    static Motion of(ActRequest act, Viewport viewport, boolean inSandbox) {
        var motions = new Motions(act, viewport);
        Motion motion = switch (act.action()) {
            case "click", "left_click" -> motions.click("left", Gesture.Button.LEFT, 1);
            case "right_click" -> motions.click("right", Gesture.Button.RIGHT, 1);
            case "double_click" -> motions.click("double", Gesture.Button.LEFT, 2);
            case "move", "move_cursor" ->
                new Motion(List.of(new Gesture.Move(motions.start())), "move to " + pair(act.x(), act.y()));
            case "drag" -> motions.drag(inSandbox);
            case "scroll" -> motions.scroll();
            case "type" -> motions.type();
            case "press", "hotkey", "key" -> motions.press();
            default ->
                throw Failure.invalid(
                        "unknown action " + Texts.quote(Texts.cut(act.action(), 40)),
                        "use click, right_click, double_click, move, drag, scroll, type, press, hotkey, invoke, set_value, toggle or select");
        };
        return motions.strayed
                ? new Motion(
                        motion.gestures,
                        motion.detail + "; that is off the " + viewport.image()
                                + " screen, so the pointer stopped at its edge")
                : motion;
    }

    private Motion click(String word, Gesture.Button button, int clicks) {
        return new Motion(
                List.of(new Gesture.Click(start(), button, clicks, List.of())),
                word + " click at " + pair(act.x(), act.y()));
    }

    private Motion drag(boolean inSandbox) {
        Point from = start();
        Point to = place(needed(act.toX(), "to_x"), needed(act.toY(), "to_y"));
        String name = requireNonNullElse(act.button(), "left");
        Gesture.Button button = Arrays.stream(Gesture.Button.values())
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> inSandbox ? Optional.of(Gesture.Button.LEFT) : Optional.empty())
                .orElseThrow(() -> Failure.invalid(
                        "unknown button " + Texts.quote(Texts.cut(name, 40)), "use left, right or middle"));
        return new Motion(
                List.of(new Gesture.Drag(from, to, button, DRAG_TIME, List.of())),
                "drag " + pair(act.x(), act.y()) + " -> " + pair(act.toX(), act.toY()));
    }

    private Motion scroll() {
        long x = requireNonNullElse(act.x(), viewport.image().width() / 2L);
        long y = requireNonNullElse(act.y(), viewport.image().height() / 2L);
        int across = Math.clamp(requireNonNullElse(act.scrollX(), 0L), -MOST_NOTCHES, MOST_NOTCHES);
        int down = Math.clamp(requireNonNullElse(act.scrollY(), 3L), -MOST_NOTCHES, MOST_NOTCHES);
        Point at = place(x, y);
        var gestures = new ArrayList<Gesture>();
        if (down != 0) {
            gestures.add(
                    new Gesture.Scroll(at, down > 0 ? Gesture.Direction.DOWN : Gesture.Direction.UP, Math.abs(down)));
        }
        if (across != 0) {
            gestures.add(new Gesture.Scroll(
                    at, across > 0 ? Gesture.Direction.RIGHT : Gesture.Direction.LEFT, Math.abs(across)));
        }
        return new Motion(
                gestures.isEmpty() ? List.of(new Gesture.Move(at)) : gestures,
                "scroll " + pair((long) across, (long) down) + " at " + pair(x, y));
    }

    private Motion type() {
        String text = needed(act.text(), "text");
        return new Motion(
                text.isEmpty() ? List.of() : List.of(new Gesture.Type(text)), "type " + Texts.length(text) + " chars");
    }

    private Motion press() {
        List<String> keys = needed(act.keys() == null || act.keys().isEmpty() ? null : act.keys(), "keys");
        KeyChord chord = KeyChord.parse(keys.stream()
                .map(key -> Texts.length(key) == 1 ? key.toLowerCase(Locale.ROOT) : key)
                .toList());
        return new Motion(List.of(new Gesture.Press(chord)), "press " + String.join("+", keys));
    }

    private Point start() {
        return place(needed(act.x(), "x"), needed(act.y(), "y"));
    }

    /** Callers are used to points off the screen being taken. */
    private Point place(long x, long y) {
        int left = Math.clamp(x, 0, viewport.image().width() - 1);
        int top = Math.clamp(y, 0, viewport.image().height() - 1);
        strayed |= left != x || top != y;
        return viewport.toScreen(left, top);
    }

    private <T> T needed(@Nullable T value, String name) {
        if (value == null) {
            throw Failure.invalid(act.action() + " requires `" + name + "`", "add it");
        }
        return value;
    }

    private static String pair(@Nullable Long x, @Nullable Long y) {
        return "(" + x + ", " + y + ")";
    }
}
