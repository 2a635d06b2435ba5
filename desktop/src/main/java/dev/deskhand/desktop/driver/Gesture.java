package dev.deskhand.desktop.driver;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One movement of the hand. */
public sealed interface Gesture {
    /** A pointer button. */
    enum Button {
        LEFT,
        RIGHT,
        MIDDLE
    }

    /** The way that content is scrolled towards. */
    enum Direction {
        UP,
        DOWN,
        LEFT,
        RIGHT
    }

    record Move(Point to) implements Gesture {}

    record Click(Point at, Button button, int clicks, List<NamedKey> held) implements Gesture {}

    /** Moves in steps over the duration, since toolkits start a drag only after several motions. */
    record Drag(Point from, Point to, Button button, Duration duration, List<NamedKey> held) implements Gesture {}

    /** Turns the wheel at a point, or where the pointer is. */
    record Scroll(@Nullable Point at, Direction direction, int ticks) implements Gesture {}

    /** Types exactly this text. LF, CR and CRLF each press Enter once, and a tab presses Tab. */
    record Type(String text) implements Gesture {
        /** No keyboard types half a surrogate pair, or a control character other than those. */
        public static boolean isTypable(int codePoint) {
            return !Texts.isSurrogate(codePoint)
                    && (!Character.isISOControl(codePoint) || "\n\r\t".indexOf(codePoint) >= 0);
        }

        @Override
        public String toString() {
            return "Type[" + Texts.length(text) + " characters]";
        }
    }

    record Press(KeyChord chord) implements Gesture {}

    /** The places that the pointer is sent to. */
    default List<Point> points() {
        return switch (this) {
            case Move move -> List.of(move.to());
            case Click click -> List.of(click.at());
            case Drag drag -> List.of(drag.from(), drag.to());
            case Scroll scroll -> Stream.ofNullable(scroll.at()).toList();
            case Type _, Press _ -> List.of();
        };
    }
}
