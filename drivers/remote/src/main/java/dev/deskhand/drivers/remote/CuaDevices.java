package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.drivers.remote.CuaServerClient.Command;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gestures as the commands of cua's computer-server. */
record CuaDevices(CuaServerClient courier) implements Input {
    private static final int DRAG_STEPS = 10;

    /** Between pieces a cancellation can stop the rest. */
    private static final int CHARACTERS_AT_ONCE = 100;

    @Override
    public void validate(Gesture gesture, Deadline deadline) {
        if (gesture instanceof Gesture.Press press) {
            var _ = nameOf(press.chord().key());
        } else if (gesture instanceof Gesture.Type type
                && !type.text().codePoints().allMatch(Gesture.Type::isTypable)) {
            throw Failure.invalid(
                    "the text holds a control character, so nothing was typed",
                    "remove it, and press such keys with computer_key");
        }
    }

    @Override
    public void send(Gesture gesture, Deadline deadline) {
        validate(gesture, deadline);
        switch (gesture) {
            case Gesture.Move move -> at("move_cursor", move.to(), deadline);
            case Gesture.Click click -> holding(click.held(), deadline, () -> click(click, deadline));
            case Gesture.Drag drag -> holding(drag.held(), deadline, () -> drag(drag, deadline));
            case Gesture.Scroll scroll -> scroll(scroll, deadline);
            case Gesture.Type type -> type(type.text(), deadline);
            case Gesture.Press(KeyChord chord) ->
                courier.send(
                        new Command(
                                "hotkey",
                                Map.of(
                                        "keys",
                                        Stream.concat(chord.held().stream(), Stream.of(chord.key()))
                                                .map(CuaDevices::nameOf)
                                                .toList())),
                        deadline);
        }
    }

    @Override
    public Point pointer(Deadline deadline) {
        JsonNode position = courier.read("get_cursor_position", deadline).path("position");
        if (!position.path("x").isNumber() || !position.path("y").isNumber()) {
            throw new Failure(
                    Code.PROTOCOL_ERROR, "the far end does not say where its pointer is", "take a screenshot");
        }
        return new Point(
                (int) position.path("x").asDouble(), (int) position.path("y").asDouble());
    }

    private void at(String command, Point point, Deadline deadline) {
        courier.send(new Command(command, Map.of("x", point.x(), "y", point.y())), deadline);
    }

    private void click(Gesture.Click click, Deadline deadline) {
        if (click.button() == Gesture.Button.LEFT && click.clicks() <= 2) {
            at(click.clicks() == 1 ? "left_click" : "double_click", click.at(), deadline);
        } else if (click.button() == Gesture.Button.RIGHT && click.clicks() == 1) {
            at("right_click", click.at(), deadline);
        } else {
            for (int done = 0; done < click.clicks(); done++) {
                pressing(click.button(), click.at(), deadline, () -> {});
            }
        }
    }

    /** cua's own drag jumps to its end, which most toolkits take for a click. */
    private void drag(Gesture.Drag drag, Deadline deadline) {
        Point way = drag.to().minus(drag.from());
        pressing(drag.button(), drag.from(), deadline, () -> {
            for (int step = 1; step <= DRAG_STEPS; step++) {
                at(
                        "move_cursor",
                        drag.from().plus(new Point(way.x() * step / DRAG_STEPS, way.y() * step / DRAG_STEPS)),
                        deadline);
                deadline.sleep(drag.duration().dividedBy(DRAG_STEPS), "dragging");
            }
        });
    }

    /** To cua's {@code scroll}, x and y are amounts and not a place. */
    private void scroll(Gesture.Scroll scroll, Deadline deadline) {
        Optional.ofNullable(scroll.at()).ifPresent(point -> at("move_cursor", point, deadline));
        courier.send(
                switch (scroll.direction()) {
                    case UP -> new Command("scroll_up", Map.of("clicks", scroll.ticks()));
                    case DOWN -> new Command("scroll_down", Map.of("clicks", scroll.ticks()));
                    case LEFT -> new Command("scroll", Map.of("x", -scroll.ticks(), "y", 0));
                    case RIGHT -> new Command("scroll", Map.of("x", scroll.ticks(), "y", 0));
                },
                deadline);
    }

    private void type(String text, Deadline deadline) {
        int[] points =
                text.replace("\r\n", "\n").replace('\r', '\n').codePoints().toArray();
        for (int sent = 0; sent < points.length; sent += CHARACTERS_AT_ONCE) {
            try {
                courier.send(
                        new Command(
                                "type_text",
                                Map.of(
                                        "text",
                                        new String(points, sent, Math.min(CHARACTERS_AT_ONCE, points.length - sent)))),
                        deadline);
            } catch (Failure e) {
                throw sent == 0
                        ? e
                        : e.noting("at least " + sent + " characters were sent").with("characters_sent", sent);
            }
        }
    }

    private void pressing(Gesture.Button button, Point at, Deadline deadline, Runnable work) {
        String name = button.name().toLowerCase(Locale.ROOT);
        courier.holding(
                new Command("mouse_down", Map.of("x", at.x(), "y", at.y(), "button", name)),
                new Command("mouse_up", Map.of("button", name)),
                deadline,
                work);
    }

    private void holding(List<NamedKey> keys, Deadline deadline, Runnable work) {
        if (keys.isEmpty()) {
            work.run();
            return;
        }
        Map<String, String> key = Map.of("key", nameOf(keys.getFirst()));
        courier.holding(
                new Command("key_down", key),
                new Command("key_up", key),
                deadline,
                () -> holding(keys.subList(1, keys.size()), deadline, work));
    }

    /** The server knows pynput's names, in their case, and single characters. */
    private static String nameOf(Key key) {
        return switch (key) {
            case Key.Symbol symbol -> symbol.toString();
            case Key.Other other -> throw other.unknown();
            case NamedKey named -> nameOfNamed(named);
        };
    }

    private static String nameOfNamed(NamedKey key) {
        if (key.name().startsWith("KP_")) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "cua's server has no keypad keys, so nothing was pressed",
                    "use the main key with that sign");
        }
        return switch (key) {
            case META -> "cmd";
            case RIGHT_CTRL -> "ctrl_r";
            case RIGHT_SHIFT -> "shift_r";
            case RIGHT_ALT -> "alt_r";
            case RIGHT_META -> "cmd_r";
            case ESCAPE -> "esc";
            case PRINT -> "print_screen";
            default -> key.toString();
        };
    }
}
