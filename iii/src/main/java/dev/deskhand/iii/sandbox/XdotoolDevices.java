package dev.deskhand.iii.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.drivers.common.X11Buttons;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works a guest's pointer and keys with xdotool, by arguments and with no shell. */
record XdotoolDevices(BusGuest guest) implements Input {
    private static final String AWKWARD = "[\\n[\\p{Lu}&&\\P{ASCII}]]";

    /** A command that has been sent cannot be recalled, so text goes in pieces, between which a stop takes hold. */
    private static final Pattern PIECE = Pattern.compile(AWKWARD + "|[^" + AWKWARD + "]{1,64}");

    private static final int DRAG_STEPS = 10;
    private static final Pattern POINTER = Pattern.compile("x:(\\d{1,5}) y:(\\d{1,5})");

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        if (gesture instanceof Gesture.Press(KeyChord chord)) {
            var _ = keysym(chord.key());
        } else if (gesture instanceof Gesture.Type(String text)
                && text.codePoints().anyMatch(point -> !Gesture.Type.isTypable(point))) {
            throw Failure.invalid(
                    "the text holds a control character or half a surrogate pair, so nothing was typed", "remove it");
        }
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        validate(gesture, deadline);
        switch (gesture) {
            case Gesture.Move(Point to) -> xdotool(move(to), deadline);
            case Gesture.Click(Point at, Gesture.Button button, int clicks, List<NamedKey> held) ->
                xdotool(move(at) + holding(held, click(X11Buttons.of(button), clicks, 40)), deadline);
            case Gesture.Drag drag -> xdotool(move(drag.from()) + holding(drag.held(), dragging(drag)), deadline);
            case Gesture.Scroll scroll ->
                xdotool(
                        (scroll.at() == null ? "" : move(scroll.at()))
                                + click(X11Buttons.of(scroll.direction()), scroll.ticks(), 10),
                        deadline);
            case Gesture.Type(String text) -> type(text.replace("\r\n", "\n").replace('\r', '\n'), deadline);
            case Gesture.Press(KeyChord chord) -> press(chord, deadline);
        }
    }

    @Override
    public Point pointer(Deadline deadline) {
        Matcher place = POINTER.matcher(xdotool("getmouselocation", deadline).text());
        if (!place.find()) {
            throw new Failure(
                    Code.SANDBOX_FAILED, "the sandbox did not tell where its pointer is", "take a screenshot");
        }
        return new Point(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
    }

    private void type(String text, Deadline deadline) {
        int sent = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            int count = Texts.length(piece.group());
            try {
                var _ = guest.run("xdotool", typing(piece.group()), deadline);
                sent += count;
            } catch (Failure failure) {
                throw new Failure(
                        failure.code(),
                        failure.reason() + ", after " + sent + " to " + (sent + count) + " of " + Texts.length(text)
                                + " characters",
                        failure.nextStep());
            }
        }
    }

    /** Left to itself, xdotool types a line feed as a key that programs pass over, and a capital that the layout lacks in lower case. */
    private static List<String> typing(String piece) {
        if (!piece.matches(AWKWARD)) {
            return List.of("type", "--clearmodifiers", "--", piece);
        }
        return List.of(
                "key",
                "--clearmodifiers",
                piece.equals("\n") ? "Return" : "Shift_L+" + keysym(new Key.Symbol(piece.codePointAt(0))));
    }

    /** xdotool passes over a name that it does not know, and still reports success. */
    private void press(KeyChord chord, Deadline deadline) {
        String keys = Stream.concat(chord.held().stream(), Stream.of(chord.key()))
                .map(XdotoolDevices::keysym)
                .collect(Collectors.joining("+"));
        if (xdotool("key --clearmodifiers " + keys, deadline).errors().contains("No such key name")) {
            throw Failure.invalid(
                    Texts.quote(chord.key().toString()) + " is not a key, and was not pressed",
                    "use one character, a name like enter, or an X keysym");
        }
    }

    private BusGuest.Output xdotool(String words, Deadline deadline) {
        return guest.run("xdotool", List.of(words.strip().split(" +")), deadline);
    }

    private static String dragging(Gesture.Drag drag) {
        var words = new StringBuilder("mousedown " + X11Buttons.of(drag.button()) + " ");
        Point way = drag.to().minus(drag.from());
        for (int step = 1; step <= DRAG_STEPS; step++) {
            words.append("sleep ")
                    .append(drag.duration().toMillis() / 1000.0 / DRAG_STEPS)
                    .append(' ');
            words.append(move(drag.from().plus(new Point(way.x() * step / DRAG_STEPS, way.y() * step / DRAG_STEPS))));
        }
        return words + "mouseup " + X11Buttons.of(drag.button()) + " ";
    }

    private static String holding(List<NamedKey> held, String words) {
        String keys = held.stream().map(XdotoolDevices::keysym).collect(Collectors.joining("+"));
        return held.isEmpty() ? words : "keydown " + keys + " " + words + "keyup " + keys;
    }

    private static String move(Point to) {
        return "mousemove " + Math.max(0, to.x()) + " " + Math.max(0, to.y()) + " ";
    }

    private static String click(int button, int times, int gapMs) {
        return "click --repeat " + times + " --delay " + gapMs + " " + button + " ";
    }

    private static String keysym(Key key) {
        return switch (key) {
            case Key.Symbol(int c) ->
                c < 128 && Character.isLetterOrDigit(c)
                        ? Character.toString(c)
                        : String.format(Locale.ROOT, "U%04X", c);
            case Key.Other other -> {
                if (!other.name().matches("[A-Za-z]\\w{0,63}")) {
                    throw other.unknown();
                }
                yield other.name();
            }
            case NamedKey named -> keysymOf(named);
        };
    }

    private static String keysymOf(NamedKey key) {
        return switch (key) {
            case CTRL -> "Control_L";
            case SHIFT -> "Shift_L";
            case ALT -> "Alt_L";
            case META -> "Super_L";
            case RIGHT_CTRL -> "Control_R";
            case RIGHT_SHIFT -> "Shift_R";
            case RIGHT_ALT -> "Alt_R";
            case RIGHT_META -> "Super_R";
            case ENTER -> "Return";
            case SPACE -> "space";
            case BACKSPACE -> "BackSpace";
            case PAGE_UP -> "Prior";
            case PAGE_DOWN -> "Next";
            case PRINT -> "Print";
            case MENU -> "Menu";
            default ->
                key.webName().replace("Arrow", "").replace("Numpad", "KP_").replace("Lock", "_Lock");
        };
    }
}
