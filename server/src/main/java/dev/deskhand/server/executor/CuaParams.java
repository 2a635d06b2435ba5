package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The {@code params} of one of cua's commands. Unknown ones are dropped, as cua drops them. */
record CuaParams(JsonNode given) {
    private static final int MAX_NUMBER = 1_000_000;
    private static final int MAX_ENTRIES = 1000;

    boolean has(String name) {
        return given.hasNonNull(name);
    }

    int number(String name) {
        return whole(given.path(name), name);
    }

    int number(String name, int usual) {
        return has(name) ? number(name) : usual;
    }

    String text(String name) {
        if (!given.path(name).isString()) {
            throw wrong(name, "a string");
        }
        return given.path(name).asString();
    }

    String text(String name, String usual) {
        return has(name) ? text(name) : usual;
    }

    Point point() {
        return new Point(number("x"), number("y"));
    }

    List<Point> path() {
        return entries("path")
                .map(pair -> new Point(whole(pair.path(0), "path"), whole(pair.path(1), "path")))
                .toList();
    }

    Duration duration() {
        return Duration.ofMillis(
                Math.clamp((long) (1000 * given.path("duration").asDouble(0.5)), 0, 60_000));
    }

    Gesture.Button button() {
        return switch (text("button", "left")) {
            case "left" -> Gesture.Button.LEFT;
            case "right" -> Gesture.Button.RIGHT;
            case "middle" -> Gesture.Button.MIDDLE;
            default -> throw wrong("button", "left, right or middle");
        };
    }

    KeyChord key() {
        return KeyChord.parse(List.of(ourName(text("key"))));
    }

    KeyChord keys() {
        return KeyChord.parse(
                entries("keys").map(key -> ourName(key.asString(""))).toList());
    }

    /** Our key names include all of pynput's but these. */
    private static String ourName(String name) {
        return switch (name) {
            case "cmd_l" -> "meta";
            case "cmd_r" -> "right_meta";
            case "alt_gr" -> "right_alt";
            default -> name;
        };
    }

    private Stream<JsonNode> entries(String name) {
        JsonNode list = given.path(name);
        if (!list.isArray() || list.isEmpty() || list.size() > MAX_ENTRIES) {
            throw wrong(name, "a list of 1 to " + MAX_ENTRIES + " entries");
        }
        return list.valueStream();
    }

    private static int whole(JsonNode number, String name) {
        if (!number.isNumber() || Math.abs(number.asDouble(Double.MAX_VALUE)) > MAX_NUMBER) {
            throw wrong(name, "a number within a million of zero");
        }
        return (int) Math.round(number.asDouble());
    }

    private static Failure wrong(String name, String wanted) {
        return Failure.invalid(name + " is missing or wrong", "give " + wanted);
    }
}
