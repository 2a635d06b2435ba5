package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Click, move, scroll and drag. */
final class DesktopPointerTools {
    record Click(
            @Arg double x,
            @Arg double y,
            @Arg(orElse = "left") Gesture.Button button,
            @Arg(min = 1, max = 3, orElse = "1") int clicks,

            @Arg(value = "Held keys: ctrl, shift, alt, meta", max = 4, orElse = "[]")
            List<String> modifiers,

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

    record Drag(
            @Arg double fromX,
            @Arg double fromY,
            @Arg double toX,
            @Arg double toY,
            @Arg(min = 100, max = 5000, orElse = "500") int durationMs,
            @Arg(orElse = "left") Gesture.Button button,

            @Arg(value = "Held keys", max = 4, orElse = "[]")
            List<String> modifiers,

            @Inline InputTarget target,
            @Inline ActionArguments acting) {}

    private final DesktopCalls calls;

    DesktopPointerTools(DesktopCalls calls) {
        this.calls = calls;
    }

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("computer_click", Tool.Effect.CHANGES, "Click at a point.", Click.class, this::click)
                        .with(DesktopTraits.CLICK),
                Tool.of("computer_move", Tool.Effect.ADDS, "Move the pointer, to hover.", Move.class, this::move)
                        .with(DesktopTraits.POINT),
                Tool.of(
                                "computer_scroll",
                                Tool.Effect.CHANGES,
                                "Turn the wheel at x, y, or where the pointer is.",
                                Scroll.class,
                                this::scroll)
                        .with(DesktopTraits.POINT),
                Tool.of("computer_drag", Tool.Effect.CHANGES, "Press, move and release.", Drag.class, this::drag)
                        .with(DesktopTraits.DRAG));
    }

    private Result click(Click click, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(click.modifiers()));
        return calls.act(click.acting(), call, (session, deadline) -> {
            Point at = click.target().toScreen(session, click.x(), click.y());
            String what = words(held, click.button()) + (click.clicks() > 1 ? " " + click.clicks() + " times" : "")
                    + " at screen " + at;
            return click.target()
                    .plan(
                            session,
                            deadline,
                            new Gesture.Click(at, click.button(), click.clicks(), held),
                            "click " + what,
                            () -> Result.of("Clicked " + what + ".")
                                    .with(Map.of(
                                            "x",
                                            at.x(),
                                            "y",
                                            at.y(),
                                            "button",
                                            word(click.button()),
                                            "clicks",
                                            click.clicks())));
        });
    }

    private Result move(Move move, Call call) {
        return calls.act(move.acting(), call, (session, deadline) -> {
            Point to = move.target().toScreen(session, move.x(), move.y());
            return move.target()
                    .plan(session, deadline, new Gesture.Move(to), "move the pointer to screen " + to, () -> {
                        if (!session.desktop().input().readsPointer()) {
                            return Result.of("Sent the pointer to screen " + to
                                            + "; this desktop does not tell where it is.")
                                    .with(Map.of("x", to.x(), "y", to.y()));
                        }
                        Point now = session.desktop().input().pointer(deadline);
                        return Result.of("The pointer is at screen " + now
                                        + (now.equals(to) ? "." : ", not " + to + ": something holds or moved it."))
                                .with(Map.of("x", now.x(), "y", now.y()));
                    });
        });
    }

    private Result scroll(Scroll scroll, Call call) {
        return calls.act(scroll.acting(), call, (session, deadline) -> {
            Point at = scroll.x() == null || scroll.y() == null
                    ? null
                    : scroll.target().toScreen(session, scroll.x(), scroll.y());
            String what = word(scroll.direction()) + " by " + scroll.amount() + " at "
                    + (at == null ? "the pointer" : "screen " + at);
            return scroll.target()
                    .plan(
                            session,
                            deadline,
                            new Gesture.Scroll(at, scroll.direction(), scroll.amount()),
                            "scroll " + what,
                            () -> Result.of("Scrolled " + what + ".")
                                    .with(Map.of("direction", word(scroll.direction()), "amount", scroll.amount()))
                                    .with(at == null ? Map.of() : Map.of("x", at.x(), "y", at.y())));
        });
    }

    private Result drag(Drag drag, Call call) {
        List<NamedKey> held = SendTracker.sendingNothing(() -> KeyChord.modifiers(drag.modifiers()));
        return calls.act(drag.acting(), call, (session, deadline) -> {
            Point from = drag.target().toScreen(session, drag.fromX(), drag.fromY());
            Point to = drag.target().toScreen(session, drag.toX(), drag.toY());
            var gesture = new Gesture.Drag(from, to, drag.button(), Duration.ofMillis(drag.durationMs()), held);
            String what = "with " + words(held, drag.button()) + " from screen " + from + " to " + to;
            return drag.target()
                    .plan(
                            session,
                            deadline,
                            gesture,
                            "drag " + what,
                            () -> Result.of("Dragged " + what + ".")
                                    .with(Map.of(
                                            "from_x", from.x(), "from_y", from.y(), "to_x", to.x(), "to_y", to.y()))
                                    .with(Map.of("duration_ms", drag.durationMs(), "button", word(drag.button()))));
        });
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
