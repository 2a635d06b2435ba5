package dev.deskhand.server.console;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a person did in the viewport. Positions are fractions of the picture's width and height. */
record ViewportInput(
        @Arg Kind kind,
        @Arg(min = 0, max = 1, orElse = "0") double x,
        @Arg(min = 0, max = 1, orElse = "0") double y,
        @Arg(min = 0, max = 1, orElse = "0") double toX,
        @Arg(min = 0, max = 1, orElse = "0") double toY,
        @Arg(orElse = "left") Gesture.Button button,
        @Arg(orElse = "down") Gesture.Direction direction,
        @Arg(min = 1, max = 30, orElse = "1") int ticks,
        @Arg(max = 5, orElse = "[]", verbatim = true) List<String> keys,

        @Arg(min = 1, max = 20_000, verbatim = true) @Nullable
        String text) {

    private static final Duration DRAG_TIME = Duration.ofMillis(200);

    /** The kinds of gesture. With the pointer's, {@code keys} are the held modifiers. */
    enum Kind {
        MOVE,
        CLICK,
        DRAG,
        SCROLL,
        TYPE,
        PRESS
    }

    Gesture on(Rect screen) {
        Point at = pointOn(screen, x, y);
        return switch (kind) {
            case MOVE -> new Gesture.Move(at);
            case CLICK -> new Gesture.Click(at, button, 1, KeyChord.modifiers(keys));
            case DRAG -> new Gesture.Drag(at, pointOn(screen, toX, toY), button, DRAG_TIME, KeyChord.modifiers(keys));
            case SCROLL -> new Gesture.Scroll(at, direction, ticks);
            case TYPE -> new Gesture.Type(Objects.requireNonNullElse(text, ""));
            case PRESS -> new Gesture.Press(KeyChord.parse(keys));
        };
    }

    private static Point pointOn(Rect screen, double across, double down) {
        return screen.origin()
                .plus(new Point(
                        Math.min((int) (across * screen.w()), screen.w() - 1),
                        Math.min((int) (down * screen.h()), screen.h() - 1)));
    }
}
