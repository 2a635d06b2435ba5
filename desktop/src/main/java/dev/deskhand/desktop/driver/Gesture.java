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
    /** How long a button or a chord is down unless told otherwise. A program that polls would miss less. */
    Duration PRESS = Duration.ofMillis(12);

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

    /** A drag through each of two or more points. */
    record DragAlong(List<Point> path, Button button, Duration duration, List<NamedKey> held) implements Gesture {}

    /**
     * A click, chord or drag whose press lasts longer than usual, or that is made several times. A drag rests for
     * {@code hold} before it moves. It is a gesture of its own so that an older executor refuses it, and does not do less.
     */
    record Prolonged(Gesture gesture, Duration hold, int times) implements Gesture {
        /** The gesture as it is, if that is all there is to it. */
        public static Gesture of(Gesture gesture, @Nullable Duration hold, int times) {
            return hold == null && times == 1 ? gesture : new Prolonged(gesture, hold == null ? PRESS : hold, times);
        }
    }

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
            case DragAlong drag -> drag.path();
            case Prolonged prolonged -> prolonged.gesture().points();
            case Scroll scroll -> Stream.ofNullable(scroll.at()).toList();
            case Type _, Press _ -> List.of();
        };
    }
}
