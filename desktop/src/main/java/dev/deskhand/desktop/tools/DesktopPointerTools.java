package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.element.ElementReader;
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
record DesktopPointerTools(DesktopCalls calls, ScreenText screenText) {
    record Click(
            @Arg @Nullable Double x,
            @Arg @Nullable Double y,

            @Arg(value = TextTarget.ARGUMENT, min = 1, max = 200) @Nullable
            String text,

            @Arg(orElse = "left") Gesture.Button button,
            @Arg(min = 1, max = 3, orElse = "1") int clicks,

            @Arg(value = "Held keys: ctrl, shift, alt, meta", max = 4, orElse = "[]")
            List<String> modifiers,

            @Inline PressArguments pressing,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {
        Click {
            TextTarget.requireOne(text, x, y);
        }
    }

    record Move(
            @Arg @Nullable Double x,
            @Arg @Nullable Double y,
            @Arg(min = 1, max = 200) @Nullable String text,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {
        Move {
            TextTarget.requireOne(text, x, y);
        }
    }

    record Scroll(
            @Arg Gesture.Direction direction,

            @Arg(value = "Wheel ticks", min = 1, max = 100, orElse = "3")
            int amount,

            @Arg @Nullable Double x,
            @Arg @Nullable Double y,
            @Arg(min = 1, max = 200) @Nullable String text,
            @Inline InputTarget target,
            @Inline ActionArguments acting) {

        Scroll {
            if (text != null) {
                TextTarget.requireOne(text, x, y);
            }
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
            @Arg(min = 1, max = 200) @Nullable String fromText,
            @Arg(min = 1, max = 200) @Nullable String toText,
            @Inline DragElements elements,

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
            int starts = (fromX == null ? 0 : 1) + (fromText == null ? 0 : 1) + elements.namingStart();
            int stops = (toX == null ? 0 : 1) + (toText == null ? 0 : 1) + elements.namingEnd();
            if (starts > 1 || stops > 1) {
                throw Failure.invalid(
                        "an end of the drag is given twice", "give it as a point, a text, a ref or a selector");
            }
            if ((fromX == null) != (fromY == null)
                    || (toX == null) != (toY == null)
                    || starts + stops + path.size() < 2) {
                throw Failure.invalid(
                        "a drag needs two points or more",
                        "give from_ref and to_ref, or from_x, from_y, to_x and to_y, or a path");
            }
        }

        List<TextTarget.Located> places(InputTarget.Locator locator, DragElements.Ends ends) {
            var all = new ArrayList<TextTarget.Located>();
            ends.from().ifPresent(all::add);
            if (fromX != null || fromText != null) {
                all.add(locator.locate(fromText, fromX, fromY));
            }
            path.forEach(place -> all.add(locator.locate(null, place.x(), place.y())));
            if (toX != null || toText != null) {
                all.add(locator.locate(toText, toX, toY));
            }
            ends.to().ifPresent(all::add);
            return all;
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.CLICK.tool(
                        "computer_click",
                        Tool.Effect.CHANGES,
                        "Click at a point, or on a text.",
                        Click.class,
                        this::click),
                DesktopTraits.POINT.tool(
                        "computer_move",
                        Tool.Effect.ADDS,
                        "Move the pointer to a point or text, to hover.",
                        Move.class,
                        this::move),
                DesktopTraits.POINT.tool(
                        "computer_scroll",
                        Tool.Effect.CHANGES,
                        "Turn the wheel at a point or text, or where the pointer is.",
                        Scroll.class,
                        this::scroll),
                DesktopTraits.DRAG.tool(
                        "computer_drag", Tool.Effect.CHANGES, "Press, move and release.", Drag.class, this::drag));
    }

    private Result click(Click click, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(click.modifiers()));
        return click.target().send(calls, screenText, click.acting(), call, (_, locator, _) -> {
            TextTarget.Located place = locator.locate(click.text(), click.x(), click.y());
            Point at = place.point();
            String what = words(held, click.button()) + (click.clicks() > 1 ? " " + click.clicks() + " times" : "")
                    + " at screen " + at + click.pressing().words() + place.words();
            Result clicked = resultAt(at, "Clicked " + what + ".")
                    .with(Map.of("button", word(click.button()), "clicks", click.clicks()));
            var once = new Gesture.Click(at, click.button(), click.clicks(), held);
            return new Intent(click.pressing().applyTo(once, click.acting()), "click " + what, clicked);
        });
    }

    private Result move(Move move, Call call) {
        return move.target().send(calls, screenText, move.acting(), call, (session, locator, _) -> {
            TextTarget.Located place = locator.locate(move.text(), move.x(), move.y());
            Point to = place.point();
            return new Intent(new Gesture.Move(to), "move the pointer to screen " + to, deadline -> {
                Input input = session.desktop().input();
                if (!input.readsPointer()) {
                    return resultAt(
                            to, "Sent the pointer to screen " + to + "; this desktop does not tell where it is.");
                }
                Point now = input.pointer(deadline);
                String ending = now.equals(to) ? place.words() + "." : ", not " + to + ": something holds or moved it.";
                return resultAt(now, "The pointer is at screen " + now + ending);
            });
        });
    }

    private Result scroll(Scroll scroll, Call call) {
        return scroll.target().send(calls, screenText, scroll.acting(), call, (_, locator, _) -> {
            TextTarget.Located place = scroll.x() == null && scroll.text() == null
                    ? null
                    : locator.locate(scroll.text(), scroll.x(), scroll.y());
            Point at = place == null ? null : place.point();
            String what = word(scroll.direction()) + " by " + scroll.amount() + " at "
                    + (place == null ? "the pointer" : "screen " + at + place.words());
            Result scrolled = resultAt(at, "Scrolled " + what + ".")
                    .with(Map.of("direction", word(scroll.direction()), "amount", scroll.amount()));
            return new Intent(new Gesture.Scroll(at, scroll.direction(), scroll.amount()), "scroll " + what, scrolled);
        });
    }

    private Result drag(Drag drag, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(drag.modifiers()));
        return drag.target().send(calls, screenText, drag.acting(), call, (session, locator, deadline) -> {
            boolean dryRun = drag.acting().common().limits().dryRun();
            DragElements.Ends ends = drag.elements()
                    .locate(ElementReader.of(session), drag.target().windowId(), dryRun, deadline);
            List<TextTarget.Located> places = drag.places(locator, ends);
            List<Point> path = places.stream().map(TextTarget.Located::point).toList();
            Point from = path.getFirst();
            Point to = path.getLast();
            Duration duration = Duration.ofMillis(drag.durationMs());
            Gesture plain = path.size() == 2
                    ? new Gesture.Drag(from, to, drag.button(), duration, held)
                    : new Gesture.DragAlong(path, drag.button(), duration, held);
            Gesture gesture = new PressArguments(drag.holdMs(), 1).applyTo(plain, drag.acting());
            String what = "with " + words(held, drag.button()) + " from screen " + from
                    + places.getFirst().words()
                    + (path.size() == 2 ? "" : " through " + Texts.count(path.size() - 2, "point")) + " to " + to
                    + places.getLast().words();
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
