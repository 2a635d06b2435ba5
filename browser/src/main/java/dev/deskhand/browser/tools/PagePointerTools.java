package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.ACTION;
import static dev.deskhand.browser.tools.PageTraits.DRAG;
import static dev.deskhand.core.tool.Tool.Effect.ADDS;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageDrags;
import dev.deskhand.browser.page.PagePointer;
import dev.deskhand.browser.page.PagePointer.Aim;
import dev.deskhand.browser.page.PagePointer.Position;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.PageWords;
import dev.deskhand.browser.page.PicturedPoints;
import dev.deskhand.browser.page.PicturedPoints.Pixel;
import dev.deskhand.browser.tools.PageCalls.Held;
import dev.deskhand.core.failure.Code;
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
    /** A pixel of the page's last screenshot, in place of a target. */
    record PixelArguments(
            @Arg(value = "Screenshot pixel", min = 0) @Nullable
            Double x,

            @Arg(min = 0) @Nullable Double y) {
        PixelArguments {
            if ((x == null) != (y == null)) {
                throw Failure.invalid("x and y name a point together", "give both");
            }
        }

        List<Pixel> pixels() {
            return x == null || y == null ? List.of() : List.of(new Pixel(x, y));
        }

        boolean given() {
            return x != null;
        }

        void requireOneOf(@Nullable Object target, @Nullable Position position) {
            if (given() == (target != null)) {
                throw Failure.invalid(
                        "either target or x and y is required", "give one; position names a point on a target");
            } else if (given() && position != null) {
                throw Failure.invalid("position is a point on target", "leave it out with x and y");
            }
        }
    }

    record Click(
            @Arg(value = PageCalls.TARGET, max = 2000) @Nullable
            String target,

            @Inline PixelArguments pixel,

            @Arg(value = "Select these words in target", max = 2000) @Nullable
            String selectText,

            @Arg(orElse = "left") PageInput.Button button,
            @Arg(orElse = "1", min = 1, max = 3) int clickCount,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Arg @Nullable Position position,

            @Arg(orElse = "0", min = 0, max = 5000) int holdMs,

            @Arg(value = "As hold_ms", orElse = "0", min = 0, max = 5000)
            int delayMs,

            @Arg(orElse = "1", min = 1, max = 10) int repeat,
            @Arg(min = 0, max = 5000) @Nullable Integer intervalMs,
            @Arg("Leave a box in this state") @Nullable Boolean checked,

            @Arg(value = "Skip the checks", orElse = "false")
            boolean force,

            @Inline PageCalls.PageActionArguments acting) {
        Click {
            pixel.requireOneOf(target == null ? selectText : target, position);
            if (selectText != null
                    && (pixel.given() || checked != null || position != null || repeat > 1 || clickCount > 1)) {
                throw Failure.invalid("select_text selects in place of a click", "give it with only a target");
            } else if (checked != null && pixel.given()) {
                throw Failure.invalid("checked needs the box as its target", "give target in place of x and y");
            } else if (intervalMs != null && repeat == 1) {
                throw Failure.invalid("interval_ms is the time between repeats", "set repeat above 1, or leave it out");
            } else if (checked != null && (repeat > 1 || clickCount > 1)) {
                throw Failure.invalid("checked clicks at most once", "leave out repeat and click_count");
            }
        }
    }

    record Hover(
            @Arg(max = 2000) @Nullable String target,
            @Inline PixelArguments pixel,
            @Arg @Nullable Position position,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Arg(orElse = "0", min = 0, max = 10_000) int holdMs,
            @Arg(orElse = "false") boolean force,
            @Inline PageCalls.PageActionArguments acting) {
        Hover {
            pixel.requireOneOf(target, position);
        }
    }

    record Drag(
            @Arg(max = 2000) @Nullable String from,
            @Arg(max = 2000) @Nullable String to,
            @Inline PixelArguments pixel,

            @Arg(value = "Pixels to pass through", orElse = "[]", max = 500)
            List<Pixel> path,

            @Arg(value = "Target whose corner pixels count from", max = 2000) @Nullable
            String origin,

            @Arg(value = "Before moving", min = 0, max = 10_000) @Nullable
            Integer holdMs,

            @Arg @Nullable Position fromPosition,
            @Arg @Nullable Position toPosition,
            @Arg(orElse = "10", min = 1, max = 500) int steps,
            @Arg(orElse = "false") boolean force,
            @Inline PageCalls.PageActionArguments acting) {
        Drag {
            int pixels = pixel.pixels().size() + path.size();
            if (from != null && pixel.given()) {
                throw Failure.invalid("from and x, y both name the start", "give one; path can name the end");
            } else if (pixels + (from == null ? 0 : 1) + (to == null ? 0 : 1) < 2) {
                throw Failure.invalid("a drag needs a start and an end", "give from or x and y, and to or path");
            } else if ((fromPosition != null && from == null) || (toPosition != null && to == null)) {
                throw Failure.invalid("from_position and to_position are points on from and to", "add that target");
            } else if (origin != null && pixels == 0) {
                throw Failure.invalid("origin is what x, y and path count from", "add a path, or leave it out");
            }
        }
    }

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
            @Inline PixelArguments pixel,
            @Arg(orElse = "[]", max = 4) List<Held> modifiers,
            @Inline PageCalls.PageActionArguments acting) {
        Scroll {
            boolean wheel = Stream.of(deltaX, deltaY, at, atPosition).anyMatch(Objects::nonNull)
                    || !modifiers.isEmpty()
                    || pixel.given();
            if ((target != null ? 1 : 0) + (to != null ? 1 : 0) + (wheel ? 1 : 0) > 1) {
                throw Failure.invalid("target, to and the wheel's arguments are three ways to scroll", "use one");
            } else if (at != null && pixel.given()) {
                throw Failure.invalid("at and x, y both name the point under the wheel", "give one");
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
                        "browse_click", CHANGES, "Click an element, some words or a pixel.", Click.class, this::click),
                ACTION.tool("browse_hover", ADDS, "Move the pointer over an element.", Hover.class, this::hover),
                DRAG.tool(
                        "browse_drag",
                        CHANGES,
                        "Drag from a target or pixel to a target, or along a path.",
                        Drag.class,
                        this::drag),
                ACTION.tool(
                        "browse_scroll",
                        ADDS,
                        "Scroll to a target, to an end, or by wheel.",
                        Scroll.class,
                        this::scroll));
    }

    private Result click(Click asked, Call call) {
        int hold = Math.max(asked.holdMs, asked.delayMs);
        var click = new PagePointer.Click(asked.button, asked.clickCount, hold, Held.keys(asked.modifiers));
        String written = asked.target == null && asked.selectText != null ? "text=" + asked.selectText : asked.target;
        PageTarget target = written == null ? null : PageTarget.parse(written);
        return calls.act(asked.acting, call, access -> {
            Result done = target == null ? clickPixel(asked, access, click) : clickTarget(asked, access, target, click);
            return done.with("target", asked.target)
                    .with("ref", target != null && target.isRef() ? target.value() : null)
                    .with("button", asked.button.name().toLowerCase(Locale.ROOT))
                    .with("click_count", asked.clickCount);
        });
    }

    private static Result clickPixel(Click asked, PageAccess access, PagePointer.Click click) {
        PicturedPoints at = PicturedPoints.of(access, asked.pixel.pixels(), true);
        String what = asked.pixel.pixels().getFirst() + " on " + at.first().description();
        if (at.first().disabled() && !asked.force) {
            throw new Failure(Code.NOT_ACTIONABLE, what + " is disabled", "see the page with browse_snapshot");
        }
        return Result.of(repeat(asked, access, what, () -> new PagePointer(access).click(at, click)) + at.remark());
    }

    private static Result clickTarget(Click asked, PageAccess access, PageTarget target, PagePointer.Click click) {
        var aim = new Aim(target, asked.position, asked.force);
        if (asked.selectText != null) {
            new PageWords(access).select(target, asked.selectText);
            return Result.of("Selected " + access.mask().quote(asked.selectText, 100) + ".")
                    .with("verified", true);
        } else if (asked.checked == null) {
            return Result.of(repeat(asked, access, target, () -> new PagePointer(access).click(aim, click)));
        }
        PagePointer.Checked checked = new PagePointer(access).check(aim, click, asked.checked);
        var read = new ReadBack(checked.outcome());
        String state = (checked.already() ? " was already " : " is now ") + (asked.checked ? "checked." : "unchecked.");
        return read.after(read.verified() ? target + state : "Clicked " + target + ".");
    }

    private static String repeat(Click asked, PageAccess access, Object what, Runnable click) {
        int done = 0;
        try {
            for (; done < asked.repeat && (done == 0 || !access.interrupted()); done++) {
                if (done > 0 && asked.intervalMs != null) {
                    access.deadline().sleep(Duration.ofMillis(asked.intervalMs), "pausing between clicks");
                }
                click.run();
            }
        } catch (Failure failure) {
            String reason = "after " + Texts.count(done, "click") + ", " + failure.reason();
            throw done == 0 ? failure : new Failure(failure.code(), reason, failure.nextStep());
        }
        return "Clicked " + what + (asked.repeat == 1 ? "." : " " + done + " of " + asked.repeat + " times.");
    }

    private Result hover(Hover asked, Call call) {
        Aim aim = aimAt(asked.target, asked.position, asked.force);
        return calls.act(asked.acting, call, access -> {
            if (aim == null) {
                PicturedPoints at = PicturedPoints.of(access, asked.pixel.pixels(), true);
                new PagePointer(access).hover(at, Held.keys(asked.modifiers), asked.holdMs);
                return Result.of("The pointer is over " + at.first().description() + "." + at.remark());
            }
            new PagePointer(access).hover(aim, Held.keys(asked.modifiers), asked.holdMs);
            return Result.of("The pointer is over " + aim.target() + ".").with("target", asked.target);
        });
    }

    private static @Nullable Aim aimAt(@Nullable String target, @Nullable Position position, boolean force) {
        return target == null ? null : new Aim(PageTarget.parse(target), position, force);
    }

    private Result drag(Drag asked, Call call) {
        var route = new PageDrags.Route(
                aimAt(asked.from, asked.fromPosition, asked.force),
                Stream.concat(asked.pixel.pixels().stream(), asked.path.stream())
                        .toList(),
                asked.origin == null ? null : PageTarget.parse(asked.origin),
                aimAt(asked.to, asked.toPosition, asked.force),
                asked.steps,
                asked.holdMs);
        return calls.act(asked.acting, call, access -> {
            PageDrags.Dragged dragged = new PageDrags(access).drag(route);
            return Result.of("Dragged " + route + "." + dragged.remark())
                    .with("verified", dragged.seen())
                    .with("source", asked.from)
                    .with("target", asked.to);
        });
    }

    private Result scroll(Scroll asked, Call call) {
        PageTarget target = asked.target == null ? null : PageTarget.parse(asked.target);
        Aim at = aimAt(asked.at, asked.atPosition, false);
        var wheel = new PageInput.Wheel(
                Objects.requireNonNullElse(asked.deltaX, 0), Objects.requireNonNullElse(asked.deltaY, 600));
        return calls.act(asked.acting, call, access -> {
            if (target != null) {
                new PagePointer(access).reveal(target);
                return Result.of(target + " is in view.").with("target", asked.target);
            }
            JsonNode place;
            if (asked.to != null) {
                place = access.retrying(
                        () -> access.document().ask(access.deadline(), "scrollToEnd", asked.to == End.BOTTOM));
            } else if (asked.pixel.given()) {
                PicturedPoints under = PicturedPoints.of(access, asked.pixel.pixels(), false);
                place = new PagePointer(access).wheel(under, wheel, Held.keys(asked.modifiers));
            } else {
                place = new PagePointer(access).wheel(at, wheel, Held.keys(asked.modifiers));
            }
            // A map or a drawing takes the wheel, and has nothing that scrolls.
            if (asked.to == null
                    && place.path("end").asInt(0) == 0
                    && place.path("x").asInt(0) == 0) {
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
