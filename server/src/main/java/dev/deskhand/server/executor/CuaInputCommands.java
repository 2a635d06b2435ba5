package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.KeyOrButton;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Turns one cua client's input commands into gestures, and remembers what it holds down. */
final class CuaInputCommands {
    private static final int MAX_TICKS = 1000;
    private static final Duration CLEAN_UP = Duration.ofSeconds(5);

    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);

    private final ServedDesktop served;
    private final Set<KeyOrButton> held = ConcurrentHashMap.newKeySet();

    CuaInputCommands(ServedDesktop served) {
        this.served = served;
    }

    /** What the command does. Its points are measured from {@code origin}, the main monitor's corner. */
    Consumer<Deadline> workFor(String command, CuaParams params, Point origin) {
        Function<Deadline, Point> here =
                deadline -> served.desktop(deadline).input().pointer(deadline);
        Function<Deadline, Point> at =
                deadline -> params.has("x") || params.has("y") ? params.point().plus(origin) : here.apply(deadline);
        return switch (command) {
            case "left_click", "click", "tap" -> click(at, Gesture.Button.LEFT, 1);
            case "right_click" -> click(at, Gesture.Button.RIGHT, 1);
            case "middle_click" -> click(at, Gesture.Button.MIDDLE, 1);
            case "double_click" -> click(at, Gesture.Button.LEFT, 2);
            case "move_cursor" -> gesture(new Gesture.Move(params.point().plus(origin)));
            case "mouse_down", "mouse_up" -> {
                Consumer<Deadline> press =
                        hold(new KeyOrButton.OfButton(params.button()), command.equals("mouse_down"));
                yield deadline -> gesture(new Gesture.Move(at.apply(deadline)))
                        .andThen(press)
                        .accept(deadline);
            }
            case "drag_to" ->
                deadline -> drag(List.of(here.apply(deadline), params.point().plus(origin)), params, deadline);
            case "drag" ->
                deadline -> drag(params.path().stream().map(origin::plus).toList(), params, deadline);
            case "key_down", "key_up" -> hold(new KeyOrButton.OfKey(params.key().key()), command.equals("key_down"));
            case "type_text", "type" -> gesture(new Gesture.Type(params.text("text")));
            case "press_key", "key" -> gesture(new Gesture.Press(params.key()));
            case "hotkey" -> gesture(new Gesture.Press(params.keys()));
            case "scroll_down" -> scroll(null, 0, Math.abs(params.number("clicks", 1)));
            case "scroll_up" -> scroll(null, 0, -Math.abs(params.number("clicks", 1)));
            // To cua, x and y are amounts and positive is up. The iii worker means a place by them, and adds the
            // amounts.
            case "scroll" ->
                params.has("scroll_x") || params.has("scroll_y")
                        ? scroll(
                                params.point().plus(origin), params.number("scroll_x", 0), params.number("scroll_y", 0))
                        : scroll(null, params.number("x"), -params.number("y"));
            case "set_clipboard" ->
                deadline -> served.desktop(deadline).clipboard().write(params.text("text"), deadline);
            default ->
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        "Unknown command: " + Texts.quote(Texts.cut(command, 60)),
                        "this executor has the screen, pointer, key and clipboard commands, and none for a shell or files");
        };
    }

    /** It takes no turn and ignores the emergency stop: a release must always get through. */
    void letGo() {
        for (KeyOrButton control : List.copyOf(held)) {
            try {
                hold(control, false).accept(Deadline.after(CLEAN_UP));
            } catch (Failure failure) {
                LoggerFactory.getLogger(CuaInputCommands.class)
                        .warn("A key or button may still be down: {}", failure.reason());
                held.remove(control);
            }
        }
    }

    private Consumer<Deadline> gesture(Gesture gesture) {
        return deadline -> served.desktop(deadline).perform(new InputAction(gesture, null, null), deadline);
    }

    private Consumer<Deadline> click(Function<Deadline, Point> at, Gesture.Button button, int clicks) {
        return deadline -> gesture(new Gesture.Click(at.apply(deadline), button, clicks, List.of()))
                .accept(deadline);
    }

    private Consumer<Deadline> hold(KeyOrButton control, boolean down) {
        return deadline -> {
            served.desktop(deadline).input().hold(control, down, deadline);
            if (!down) {
                held.remove(control);
            } else if (held.add(control)) {
                Thread.ofVirtual().name("held").start(() -> releaseOnPause(control));
            }
        };
    }

    /** The client's own release would be refused like any other input. */
    private void releaseOnPause(KeyOrButton control) {
        while (held.contains(control) && !served.isPaused()) {
            Deadline.pause(LOOK_AGAIN);
        }
        if (held.contains(control)) {
            letGo();
        }
    }

    private void drag(List<Point> path, CuaParams params, Deadline deadline) {
        if (path.size() <= 2) {
            gesture(new Gesture.Drag(path.getFirst(), path.getLast(), params.button(), params.duration(), List.of()))
                    .accept(deadline);
            return;
        }
        var button = new KeyOrButton.OfButton(params.button());
        gesture(new Gesture.Move(path.getFirst())).andThen(hold(button, true)).accept(deadline);
        try {
            for (Point next : path.subList(1, path.size())) {
                gesture(new Gesture.Move(next)).accept(deadline);
                deadline.sleep(params.duration().dividedBy(path.size()), "dragging");
            }
        } finally {
            hold(button, false).accept(Deadline.after(CLEAN_UP));
        }
    }

    private Consumer<Deadline> scroll(@Nullable Point at, int right, int down) {
        if (Math.max(Math.abs(right), Math.abs(down)) > MAX_TICKS) {
            throw Failure.invalid("that is over " + MAX_TICKS + " notches of the wheel", "scroll less");
        }
        return deadline -> Stream.of(
                        new Gesture.Scroll(
                                at, down > 0 ? Gesture.Direction.DOWN : Gesture.Direction.UP, Math.abs(down)),
                        new Gesture.Scroll(
                                at, right > 0 ? Gesture.Direction.RIGHT : Gesture.Direction.LEFT, Math.abs(right)))
                .filter(scroll -> scroll.ticks() > 0)
                .forEach(scroll -> gesture(scroll).accept(deadline));
    }
}
