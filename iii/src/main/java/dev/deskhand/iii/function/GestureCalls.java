package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.ui.geometry.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a request for the pointer or the keys into calls of the tools, and the words that report them. */
final class GestureCalls {
    private static final int MOST_NOTCHES = 50;
    private static final int DRAG_MS = 200;

    record ToolCall(String tool, ObjectNode arguments) {}

    private final ActRequest act;
    private final Viewport viewport;
    private final List<ToolCall> calls = new ArrayList<>();
    private final String words;
    private boolean offScreen;

    GestureCalls(ActRequest act, Viewport viewport, boolean inSandbox) {
        this.act = act;
        this.viewport = viewport;
        words = switch (act.action()) {
            case "click", "left_click" -> click("left", "left", 1);
            case "right_click" -> click("right", "right", 1);
            case "double_click" -> click("double", "left", 2);
            case "move", "move_cursor" -> move();
            case "drag" -> drag(inSandbox);
            case "scroll" -> scroll();
            case "type" -> type();
            case "press", "hotkey", "key" -> press();
            default ->
                throw Failure.invalid(
                        "unknown action " + Texts.quote(act.action(), 40),
                        "use click, right_click, double_click, move, drag, scroll, type, press, hotkey, invoke, set_value, toggle or select");
        };
    }

    List<ToolCall> calls() {
        return calls;
    }

    String detail() {
        return offScreen
                ? words + "; that is off the " + viewport.image() + " screen, so the pointer stopped at its edge"
                : words;
    }

    private String click(String word, String button, int clicks) {
        add("computer_click", start()).put("button", button).put("clicks", clicks);
        return word + " click at " + pair(act.x(), act.y());
    }

    private String move() {
        add("computer_move", start());
        return "move to " + pair(act.x(), act.y());
    }

    private String drag(boolean inSandbox) {
        Point from = start();
        Point to = place(needed(act.toX(), "to_x"), needed(act.toY(), "to_y"));
        String button = requireNonNullElse(act.button(), "left").toLowerCase(Locale.ROOT);
        add("computer_drag")
                .put("from_x", from.x())
                .put("from_y", from.y())
                .put("to_x", to.x())
                .put("to_y", to.y())
                .put("duration_ms", DRAG_MS)
                .put("button", inSandbox && !Set.of("right", "middle").contains(button) ? "left" : button);
        return "drag " + pair(act.x(), act.y()) + " -> " + pair(act.toX(), act.toY());
    }

    private String scroll() {
        long x = requireNonNullElse(act.x(), viewport.image().width() / 2L);
        long y = requireNonNullElse(act.y(), viewport.image().height() / 2L);
        long across = Math.clamp(requireNonNullElse(act.scrollX(), 0L), -MOST_NOTCHES, MOST_NOTCHES);
        long down = Math.clamp(requireNonNullElse(act.scrollY(), 3L), -MOST_NOTCHES, MOST_NOTCHES);
        Point at = place(x, y);
        if (down != 0) {
            add("computer_scroll", at)
                    .put("direction", down > 0 ? "down" : "up")
                    .put("amount", Math.abs(down));
        }
        if (across != 0) {
            add("computer_scroll", at)
                    .put("direction", across > 0 ? "right" : "left")
                    .put("amount", Math.abs(across));
        }
        if (calls.isEmpty()) {
            add("computer_move", at);
        }
        return "scroll " + pair(across, down) + " at " + pair(x, y);
    }

    private String type() {
        String text = needed(act.text(), "text");
        if (!text.isEmpty()) {
            add("computer_type").put("text", text);
        }
        return "type " + Texts.length(text) + " chars";
    }

    private String press() {
        List<String> keys = needed(act.keys() == null || act.keys().isEmpty() ? null : act.keys(), "keys");
        ArrayNode chord = add("computer_key").putArray("keys");
        keys.forEach(key -> chord.add(Texts.length(key) == 1 ? key.toLowerCase(Locale.ROOT) : key));
        return "press " + String.join("+", keys);
    }

    private ObjectNode add(String tool, Point at) {
        return add(tool).put("x", at.x()).put("y", at.y());
    }

    /** Returns the new call's arguments. */
    private ObjectNode add(String tool) {
        calls.add(new ToolCall(tool, Json.object()));
        return calls.getLast().arguments();
    }

    private Point start() {
        return place(needed(act.x(), "x"), needed(act.y(), "y"));
    }

    /** Callers are used to points off the screen being taken. */
    private Point place(long x, long y) {
        int left = Math.clamp(x, 0, viewport.image().width() - 1);
        int top = Math.clamp(y, 0, viewport.image().height() - 1);
        offScreen |= left != x || top != y;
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
