package dev.deskhand.iii.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.common.X11Codes;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works a guest's pointer and keys with xdotool, by arguments and with no shell. */
record XdotoolDevices(BusGuest guest) implements InputDevices {
    private static final String AWKWARD = "[\\n[\\p{Lu}&&\\P{ASCII}]]";

    private static final Pattern AWKWARD_OR_PLAIN = Pattern.compile(AWKWARD + "|[^" + AWKWARD + "]+");

    private static final Pattern POINTER = Pattern.compile("x:(\\d{1,5}) y:(\\d{1,5})");

    @Override
    public InputPacing pacing() {
        return InputPacing.REMOTE;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        plan.all(InputEvent.Tap.class).forEach(tap -> keysym(tap.chord().key()));
        plan.all(InputEvent.HeldKey.class).forEach(InputEvent.HeldKey::requireModifier);
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        return this::sendNext;
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        Matcher place = POINTER.matcher(xdotool("getmouselocation", deadline).text());
        if (!place.find()) {
            throw new Failure(
                    Code.SANDBOX_FAILED, "the sandbox did not tell where its pointer is", "take a screenshot");
        }
        return Optional.of(new Point(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2))));
    }

    /** All that the pointer does goes into one command, which lets go of what it presses even if we are gone by then. */
    private void sendNext(Queue<InputEvent> events, Deadline deadline) {
        var words = new StringBuilder();
        String place = "";
        boolean frozen = false;
        do {
            switch (events.remove()) {
                case InputEvent.Motion(Point to, boolean _) -> {
                    // The window manager freezes the pointer at a press, and X merges the moves that wait in line.
                    // So the first move waits for the thaw; --sync would wait in vain for one that goes nowhere.
                    String next = Math.max(0, to.x()) + " " + Math.max(0, to.y());
                    boolean awaitsThaw = frozen && !next.equals(place);
                    words.append(awaitsThaw ? " mousemove --sync " : " mousemove ")
                            .append(next);
                    frozen &= !awaitsThaw;
                    place = next;
                }
                case InputEvent.Button(var button, boolean down, int _) -> {
                    frozen = down;
                    int number = X11Codes.button(button);
                    words.append(down ? " mousedown " + number : " mouseup " + number + " sleep 0.04");
                }
                case InputEvent.Wheel wheel -> words.append(" click --delay 10 " + X11Codes.button(wheel.direction()));
                case InputEvent.HeldKey(Key key, boolean down) ->
                    words.append((down ? " keydown " : " keyup ") + keysym(key));
                case InputEvent.Pause(var pause) ->
                    words.append(pause.isZero() ? "" : " sleep " + pause.toMillis() / 1000.0);
                case InputEvent.Tap tap -> press(tap.chord(), tap.hold(), deadline);
                case InputEvent.Text text -> type(text.withLineFeeds(), deadline);
            }
        } while (!words.isEmpty() && !events.isEmpty() && !isTyped(events.element()));
        if (!words.isEmpty()) {
            xdotool(words.toString(), deadline);
        }
    }

    private static boolean isTyped(InputEvent event) {
        return event instanceof InputEvent.Tap || event instanceof InputEvent.Text;
    }

    private void type(String text, Deadline deadline) {
        for (Matcher run = AWKWARD_OR_PLAIN.matcher(text); run.find(); ) {
            var _ = guest.run("xdotool", typing(run.group()), deadline);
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
    private void press(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
        String keys = Stream.concat(chord.held().stream(), Stream.of(chord.key()))
                .map(XdotoolDevices::keysym)
                .collect(Collectors.joining("+"));
        // Half of the delay lies between press and release.
        String words = hold.isBrief()
                ? "key --clearmodifiers --delay " + 2 * hold.duration().toMillis() + " " + keys
                : "keydown " + keys + " sleep " + hold.duration().toMillis() / 1000.0 + " keyup " + keys;
        if (xdotool(words, deadline).errors().contains("No such key name")) {
            throw Failure.invalid(
                    Texts.quote(chord.key().toString()) + " is not a key, and was not pressed",
                    "use one character, a name like enter, or an X keysym");
        }
    }

    private BusGuest.Output xdotool(String words, Deadline deadline) {
        return guest.run("xdotool", List.of(words.strip().split(" +")), deadline);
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
            case NamedKey named -> "0x" + Integer.toHexString(X11Codes.keysym(named));
        };
    }
}
