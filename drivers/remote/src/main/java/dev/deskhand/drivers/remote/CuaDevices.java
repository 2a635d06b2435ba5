package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.remote.CuaServerClient.Command;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The keyboard and the pointer behind cua's computer-server. */
record CuaDevices(CuaServerClient client) implements InputDevices {

    @Override
    public InputPacing pacing() {
        return InputPacing.REMOTE;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        plan.all(InputEvent.Tap.class).forEach(tap -> nameOf(tap.chord().key()));
        plan.all(InputEvent.HeldKey.class).forEach(held -> nameOf(held.key()));
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        return new CommandSender(client);
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        JsonNode position = client.read("get_cursor_position", deadline).path("position");
        if (!position.path("x").isNumber() || !position.path("y").isNumber()) {
            throw new Failure(
                    Code.PROTOCOL_ERROR, "the far end does not say where its pointer is", "take a screenshot");
        }
        return Optional.of(new Point(
                (int) position.path("x").asDouble(), (int) position.path("y").asDouble()));
    }

    private static final class CommandSender implements Sender {
        private final CuaServerClient client;

        /** The last place that the pointer was meant for, as a command's parameters. */
        private Map<String, Integer> place = Map.of();

        CommandSender(CuaServerClient client) {
            this.client = client;
        }

        @Override
        public void sendNext(Queue<InputEvent> events, Deadline deadline) {
            switch (events.remove()) {
                case InputEvent.Motion(Point to, boolean mustArrive) -> {
                    place = Map.of("x", to.x(), "y", to.y());
                    // A press names its place, which saves a round trip.
                    if (!mustArrive || events.stream().noneMatch(InputEvent.Button.class::isInstance)) {
                        client.send(new Command("move_cursor", place), deadline);
                    }
                }
                case InputEvent.Button button when button.down() -> client.send(press(button, events), deadline);
                case InputEvent.Button button ->
                    client.release(new Command("mouse_up", Map.of("button", nameOf(button.button()))));
                case InputEvent.Wheel wheel -> client.send(scroll(wheel, events), deadline);
                case InputEvent.HeldKey held
                when held.down() -> client.send(new Command("key_down", Map.of("key", nameOf(held.key()))), deadline);
                case InputEvent.HeldKey held ->
                    client.release(new Command("key_up", Map.of("key", nameOf(held.key()))));
                case InputEvent.Tap tap -> tap(tap.chord(), tap.hold(), deadline);
                case InputEvent.Text text ->
                    client.send(new Command("type_text", Map.of("text", text.withLineFeeds())), deadline);
                case InputEvent.Pause pause -> pause.await(deadline);
            }
        }

        /** An ordinary press is one command, since the link's delay between two could make the key repeat. */
        private void tap(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
            List<String> keys = Stream.concat(chord.held().stream(), Stream.of(chord.key()))
                    .map(CuaDevices::nameOf)
                    .toList();
            if (hold.isBrief()) {
                client.send(new Command("hotkey", Map.of("keys", keys)), deadline);
                return;
            }
            InputDelivery.holdDown(
                    () -> keys.forEach(key -> client.send(new Command("key_down", Map.of("key", key)), deadline)),
                    hold,
                    _ -> keys.reversed().forEach(key -> client.release(new Command("key_up", Map.of("key", key)))),
                    deadline);
        }

        /** A whole click where the server has a command for it, so that the link's delay cannot split a double one. */
        private Command press(InputEvent.Button first, Queue<InputEvent> rest) {
            List<InputEvent> whole = rest.stream()
                    .takeWhile(event -> event instanceof InputEvent.Button button
                            ? !button.down() || button.click() > 1
                            : event instanceof InputEvent.Pause pause && pause.isBrief())
                    .toList();
            long more =
                    whole.stream().filter(InputEvent.Button.class::isInstance).count();
            String click = switch (first.button()) {
                case LEFT -> more == 1 ? "left_click" : more == 3 ? "double_click" : null;
                case RIGHT -> more == 1 ? "right_click" : null;
                case MIDDLE -> null;
            };
            if (click == null || first.click() > 1) {
                var params = new HashMap<String, Object>(place);
                params.put("button", nameOf(first.button()));
                return new Command("mouse_down", params);
            }
            whole.forEach(_ -> rest.remove());
            return new Command(click, place);
        }

        /** To cua's {@code scroll}, x and y are amounts and not a place. */
        private static Command scroll(InputEvent.Wheel first, Queue<InputEvent> rest) {
            int ticks = 1;
            for (; first.equals(rest.peek()); ticks++) {
                rest.remove();
            }
            return switch (first.direction()) {
                case UP -> new Command("scroll_up", Map.of("clicks", ticks));
                case DOWN -> new Command("scroll_down", Map.of("clicks", ticks));
                case LEFT -> new Command("scroll", Map.of("x", -ticks, "y", 0));
                case RIGHT -> new Command("scroll", Map.of("x", ticks, "y", 0));
            };
        }
    }

    private static String nameOf(Gesture.Button button) {
        return button.name().toLowerCase(Locale.ROOT);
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
        if (key.toString().startsWith("kp_")) {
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
