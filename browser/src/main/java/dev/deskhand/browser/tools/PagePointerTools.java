package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.ACTION;
import static dev.deskhand.browser.tools.PageTraits.DRAG;
import static dev.deskhand.core.tool.Tool.Effect.ADDS;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PagePointer;
import dev.deskhand.browser.page.PagePointer.Aim;
import dev.deskhand.browser.page.PagePointer.Position;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.tools.PageCalls.Held;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The tools that use the mouse. */
record PagePointerTools(PageCalls calls) {
    record Click(
            @Arg(value = PageCalls.TARGET, max = 2000) String target,
            @Arg(orElse = "left") PageInput.Button button,
            @Arg(orElse = "1", min = 1, max = 3) int clickCount,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Arg @Nullable Position position,

            @Arg(value = "Hold", orElse = "0", min = 0, max = 5000)
            int delayMs,

            @Arg(orElse = "1", min = 1, max = 10) int repeat,
            @Arg(min = 0, max = 5000) @Nullable Integer intervalMs,
            @Arg("Leave a box in this state") @Nullable Boolean checked,

            @Arg(value = "Skip the checks", orElse = "false")
            boolean force,

            @Inline PageCalls.PageActionArguments acting) {
        Click {
            if (intervalMs != null && repeat == 1) {
                throw Failure.invalid("interval_ms is the time between repeats", "set repeat above 1, or leave it out");
            } else if (checked != null && (repeat > 1 || clickCount > 1)) {
                throw Failure.invalid("checked clicks at most once", "leave out repeat and click_count");
            }
        }
    }

    record Hover(
            @Arg(max = 2000) String target,
            @Arg @Nullable Position position,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Arg(orElse = "0", min = 0, max = 10_000) int holdMs,
            @Arg(orElse = "false") boolean force,
            @Inline PageCalls.PageActionArguments acting) {}

    record Drag(
            @Arg(max = 2000) String from,
            @Arg(max = 2000) String to,
            @Arg @Nullable Position fromPosition,
            @Arg @Nullable Position toPosition,
            @Arg(orElse = "10", min = 1, max = 500) int steps,
            @Arg(orElse = "false") boolean force,
            @Inline PageCalls.PageActionArguments acting) {}

    enum End {
        TOP,
        BOTTOM
    }

    record Scroll(
            @Arg(value = "Bring into view", max = 2000) @Nullable
            String target,

            @Arg @Nullable End to,
            @Arg(min = -100_000, max = 100_000) @Nullable Integer deltaX,

            @Arg(value = "Default 600", min = -100_000, max = 100_000) @Nullable
            Integer deltaY,

            @Arg(value = "Target under the wheel", max = 2000) @Nullable
            String at,

            @Arg @Nullable Position atPosition,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Inline PageCalls.PageActionArguments acting) {
        Scroll {
            boolean wheel =
                    Stream.of(deltaX, deltaY, at, atPosition).anyMatch(Objects::nonNull) || !modifiers.isEmpty();
            if ((target != null ? 1 : 0) + (to != null ? 1 : 0) + (wheel ? 1 : 0) > 1) {
                throw Failure.invalid("target, to and the wheel's arguments are three ways to scroll", "use one");
            } else if (atPosition != null && at == null) {
                throw Failure.invalid("at_position is a point on at", "add at");
            } else if (Objects.equals(deltaY, 0) && Objects.requireNonNullElse(deltaX, 0) == 0) {
                throw Failure.invalid("both deltas are 0", "give a distance");
            }
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                ACTION.tool(
                        "browse_click", CHANGES, "Click an element, scrolling to it first.", Click.class, this::click),
                ACTION.tool("browse_hover", ADDS, "Move the pointer over an element.", Hover.class, this::hover),
                DRAG.tool("browse_drag", CHANGES, "Drag one target onto another.", Drag.class, this::drag),
                ACTION.tool(
                        "browse_scroll",
                        ADDS,
                        "Scroll to a target, to an end, or by wheel.",
                        Scroll.class,
                        this::scroll));
    }

    private Result click(Click asked, Call call) {
        var aim = new Aim(PageTarget.parse(asked.target), asked.position, asked.force);
        var click = new PagePointer.Click(asked.button, asked.clickCount, asked.delayMs, Held.keys(asked.modifiers));
        return calls.act(asked.acting, call, access -> {
            Result done = asked.checked == null
                    ? Result.of(repeat(asked, access, aim, click))
                    : check(access, aim, click, asked.checked);
            return done.with("target", asked.target)
                    .with("ref", aim.target().isRef() ? aim.target().value() : null)
                    .with("button", asked.button.name().toLowerCase(Locale.ROOT))
                    .with("click_count", asked.clickCount);
        });
    }

    private static Result check(PageAccess access, Aim aim, PagePointer.Click click, boolean wanted) {
        String state = wanted ? "checked" : "unchecked";
        PagePointer.Checked outcome = new PagePointer(access).check(aim, click, wanted);
        String text = switch (outcome) {
            case ALREADY -> aim.target() + " was already " + state + ".";
            case CONFIRMED -> aim.target() + " is now " + state + ".";
            case UNREAD -> "Clicked " + aim.target() + ". The page moved on before its state could be read back.";
        };
        return new ReadBack(outcome != PagePointer.Checked.UNREAD).addTo(Result.of(text));
    }

    private static String repeat(Click asked, PageAccess access, Aim aim, PagePointer.Click click) {
        int done = 0;
        try {
            for (; done < asked.repeat && (done == 0 || !access.interrupted()); done++) {
                if (done > 0 && asked.intervalMs != null) {
                    access.deadline().sleep(Duration.ofMillis(asked.intervalMs), "pausing between clicks");
                }
                new PagePointer(access).click(aim, click);
            }
        } catch (Failure failure) {
            String reason = "after " + Texts.count(done, "click") + ", " + failure.reason();
            throw done == 0 ? failure : new Failure(failure.code(), reason, failure.nextStep());
        }
        return "Clicked " + aim.target() + (asked.repeat == 1 ? "." : " " + done + " of " + asked.repeat + " times.");
    }

    private Result hover(Hover asked, Call call) {
        var aim = new Aim(PageTarget.parse(asked.target), asked.position, asked.force);
        return calls.act(asked.acting, call, access -> {
            new PagePointer(access).hover(aim, Held.keys(asked.modifiers), asked.holdMs);
            return Result.of("The pointer is over " + aim.target() + ".").with("target", asked.target);
        });
    }

    private Result drag(Drag asked, Call call) {
        var from = new Aim(PageTarget.parse(asked.from), asked.fromPosition, asked.force);
        var to = new Aim(PageTarget.parse(asked.to), asked.toPosition, asked.force);
        return calls.act(asked.acting, call, access -> {
            new PagePointer(access).drag(from, to, asked.steps);
            return Result.of("Dragged " + from.target() + " to " + to.target() + ".")
                    .with("source", asked.from)
                    .with("target", asked.to);
        });
    }

    private Result scroll(Scroll asked, Call call) {
        PageTarget target = asked.target == null ? null : PageTarget.parse(asked.target);
        Aim at = asked.at == null ? null : new Aim(PageTarget.parse(asked.at), asked.atPosition, false);
        var wheel = new PageInput.Wheel(
                Objects.requireNonNullElse(asked.deltaX, 0), Objects.requireNonNullElse(asked.deltaY, 600));
        return calls.act(asked.acting, call, access -> {
            if (target != null) {
                new PagePointer(access).reveal(target);
                return Result.of(target + " is in view.").with("target", asked.target);
            }
            JsonNode place = asked.to == null
                    ? new PagePointer(access).wheel(at, wheel, Held.keys(asked.modifiers))
                    : access.retrying(
                            () -> access.document().ask(access.deadline(), "scrollToEnd", asked.to == End.BOTTOM));
            if (!place.has("y")) {
                return Result.of("Turned the wheel.");
            }
            int x = place.path("x").asInt();
            int y = place.path("y").asInt();
            return Result.of("Now at " + (x == 0 ? "" : "x=" + x + ", ") + "y=" + y + " of "
                            + place.path("end").asInt() + ".")
                    .with("scroll_x", x)
                    .with("scroll_y", y);
        });
    }
}
