package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.tools.InputTarget.Intent;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Click, move, scroll and drag. */
record DesktopPointerTools(DesktopCalls calls) {
    record Click(
            @Arg double x,
            @Arg double y,
            @Arg(orElse = "left") Gesture.Button button,
            @Arg(min = 1, max = 3, orElse = "1") int clicks,

            @Arg(value = "Held keys: ctrl, shift, alt, meta", max = 4, orElse = "[]")
            List<String> modifiers,

            @Inline PressArguments pressing,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {}

    record Move(
            @Arg double x,
            @Arg double y,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {}

    record Scroll(
            @Arg Gesture.Direction direction,

            @Arg(value = "Wheel ticks", min = 1, max = 100, orElse = "3")
            int amount,

            @Arg @Nullable Double x,
            @Arg @Nullable Double y,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {

        Scroll {
            if ((x == null) != (y == null) || (x == null && target.screenshotId() != null)) {
                throw Failure.invalid(
                        "x and y go together, and screenshot_id needs both", "give both, or none of the three");
            }
        }
    }

    record Place(@Arg double x, @Arg double y) {}

    record Drag(
            @Arg @Nullable Double fromX,
            @Arg @Nullable Double fromY,
            @Arg @Nullable Double toX,
            @Arg @Nullable Double toY,

            @Arg(value = "Points between from and to, or in their place", max = 500, orElse = "[]")
            List<Place> path,

            @Arg(value = "Rest after pressing", min = 1, max = PressArguments.MAX_HOLD_MS) @Nullable
            Integer holdMs,

            @Arg(min = 100, max = 5000, orElse = "500") int durationMs,
            @Arg(orElse = "left") Gesture.Button button,

            @Arg(value = "Held keys", max = 4, orElse = "[]")
            List<String> modifiers,

            @Inline InputTarget target,
            @Inline ActionArguments acting) {
        Drag {
            int ends = (fromX == null ? 0 : 1) + (toX == null ? 0 : 1);
            if ((fromX == null) != (fromY == null) || (toX == null) != (toY == null) || ends + path.size() < 2) {
                throw Failure.invalid(
                        "a drag needs two points or more", "give from_x, from_y, to_x and to_y, or a path");
            }
        }

        List<Place> places() {
            var all = new ArrayList<>(path);
            if (fromX != null && fromY != null) {
                all.addFirst(new Place(fromX, fromY));
            }
            if (toX != null && toY != null) {
                all.addLast(new Place(toX, toY));
            }
            return all;
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.CLICK.tool(
                        "computer_click", Tool.Effect.CHANGES, "Click at a point.", Click.class, this::click),
                DesktopTraits.POINT.tool(
                        "computer_move", Tool.Effect.ADDS, "Move the pointer, to hover.", Move.class, this::move),
                DesktopTraits.POINT.tool(
                        "computer_scroll",
                        Tool.Effect.CHANGES,
                        "Turn the wheel at x, y, or where the pointer is.",
                        Scroll.class,
                        this::scroll),
                DesktopTraits.DRAG.tool(
                        "computer_drag", Tool.Effect.CHANGES, "Press, move and release.", Drag.class, this::drag));
    }

    private Result click(Click click, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(click.modifiers()));
        return click.target().send(calls, click.acting(), call, session -> {
            Point at = click.target().toScreen(session, click.x(), click.y());
            String what = words(held, click.button()) + (click.clicks() > 1 ? " " + click.clicks() + " times" : "")
                    + " at screen " + at + click.pressing().words();
            Result clicked = resultAt(at, "Clicked " + what + ".")
                    .with(Map.of("button", word(click.button()), "clicks", click.clicks()));
            var once = new Gesture.Click(at, click.button(), click.clicks(), held);
            return new Intent(click.pressing().applyTo(once, click.acting()), "click " + what, clicked);
        });
    }

    private Result move(Move move, Call call) {
        return move.target().send(calls, move.acting(), call, session -> {
            Point to = move.target().toScreen(session, move.x(), move.y());
            return new Intent(new Gesture.Move(to), "move the pointer to screen " + to, deadline -> {
                Input input = session.desktop().input();
                if (!input.readsPointer()) {
                    return resultAt(
                            to, "Sent the pointer to screen " + to + "; this desktop does not tell where it is.");
                }
                Point now = input.pointer(deadline);
                String ending = now.equals(to) ? "." : ", not " + to + ": something holds or moved it.";
                return resultAt(now, "The pointer is at screen " + now + ending);
            });
        });
    }

    private Result scroll(Scroll scroll, Call call) {
        return scroll.target().send(calls, scroll.acting(), call, session -> {
            Point at = scroll.x() == null || scroll.y() == null
                    ? null
                    : scroll.target().toScreen(session, scroll.x(), scroll.y());
            String what = word(scroll.direction()) + " by " + scroll.amount() + " at "
                    + (at == null ? "the pointer" : "screen " + at);
            Result scrolled = resultAt(at, "Scrolled " + what + ".")
                    .with(Map.of("direction", word(scroll.direction()), "amount", scroll.amount()));
            return new Intent(new Gesture.Scroll(at, scroll.direction(), scroll.amount()), "scroll " + what, scrolled);
        });
    }

    private Result drag(Drag drag, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(drag.modifiers()));
        return drag.target().send(calls, drag.acting(), call, session -> {
            List<Point> path = drag.places().stream()
                    .map(place -> drag.target().toScreen(session, place.x(), place.y()))
                    .toList();
            Point from = path.getFirst();
            Point to = path.getLast();
            Duration duration = Duration.ofMillis(drag.durationMs());
            Gesture plain = path.size() == 2
                    ? new Gesture.Drag(from, to, drag.button(), duration, held)
                    : new Gesture.DragAlong(path, drag.button(), duration, held);
            Gesture gesture = new PressArguments(drag.holdMs(), 1).applyTo(plain, drag.acting());
            String what = "with " + words(held, drag.button()) + " from screen " + from
                    + (path.size() == 2 ? "" : " through " + Texts.count(path.size() - 2, "point")) + " to " + to;
            Result dragged = Result.of("Dragged " + what + ".")
                    .with(Map.of("from_x", from.x(), "from_y", from.y(), "to_x", to.x(), "to_y", to.y()))
                    .with(Map.of("duration_ms", drag.durationMs(), "button", word(drag.button())));
            return new Intent(gesture, "drag " + what, dragged);
        });
    }

    private static Result resultAt(@Nullable Point at, String text) {
        return Result.of(text).with(at == null ? Map.of() : Map.of("x", at.x(), "y", at.y()));
    }

    private static String words(List<NamedKey> held, Gesture.Button button) {
        var words = new StringBuilder();
        held.forEach(key -> words.append(key).append('+'));
        return words + word(button);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
