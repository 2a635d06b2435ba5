package dev.deskhand.browser.tools;

import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.Emulation.Permission;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.session.PageEmulation;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.geometry.Size;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code browse_emulate}. */
record EmulateTool(PageCalls calls) {
    /** The size of a page reaches its scripts with its next frame. */
    private static final String REPORT = """
            new Promise(drawn => { requestAnimationFrame(() => requestAnimationFrame(drawn)); setTimeout(drawn, 500); })
              .then(() => [
                `${innerWidth}x${innerHeight} at ${Math.round(devicePixelRatio * 1000) / 1000}x`,
                navigator.maxTouchPoints ? "touch" : "",
                matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
                matchMedia("(prefers-reduced-motion: reduce)").matches ? "reduced motion" : "",
                navigator.language,
                Intl.DateTimeFormat().resolvedOptions().timeZone,
                navigator.onLine ? "online" : "offline",
              ].filter(Boolean).join(", "))""";

    record Emulate(
            @Arg Emulation.@Nullable Device device,
            @Arg PageNavigationTools.@Nullable Viewport viewport,
            @Arg(max = 500) @Nullable String userAgent,
            @Arg Emulation.@Nullable ColorScheme colorScheme,
            @Arg @Nullable Boolean reducedMotion,
            @Arg(value = "Like de-DE", max = 35) @Nullable String locale,

            @Arg(value = "Like Asia/Tokyo", max = 64) @Nullable
            String timezone,

            @Arg Emulation.@Nullable Position position,
            @Arg(max = 6) @Nullable List<Permission> permissions,
            @Arg @Nullable Boolean offline,

            @Arg(value = "First undo earlier calls", orElse = "false")
            boolean reset,

            @Inline PageCalls.PageActionArguments acting) {
        Emulate {
            if (locale != null && !locale.matches("[a-zA-Z]{2,3}(-[a-zA-Z]{4})?(-[a-zA-Z]{2}|-\\d{3})?")) {
                throw Failure.invalid(Texts.quote(locale) + " is not a locale", "write it like de or de-DE");
            } else if (timezone != null && !ZoneId.getAvailableZoneIds().contains(timezone)) {
                throw Failure.invalid(
                        Texts.quote(timezone) + " is not a time zone", "write it like Europe/Oslo or UTC");
            } else if (userAgent != null && !userAgent.matches("[ -~]+")) {
                throw Failure.invalid("user_agent is not one line of ASCII", "correct it");
            }
        }

        Emulation over(Emulation earlier) {
            return new Emulation(
                    device != null ? device : earlier.device(),
                    userAgent != null || device != null ? userAgent : earlier.userAgent(),
                    colorScheme != null ? colorScheme : earlier.colorScheme(),
                    reducedMotion != null ? reducedMotion : earlier.reducedMotion(),
                    locale != null ? locale : earlier.locale(),
                    timezone != null ? timezone : earlier.timezone(),
                    position != null ? position : earlier.position(),
                    offline != null ? offline : earlier.offline());
        }
    }

    List<Tool<?>> tools() {
        return List.of(PageTraits.ACTION.tool(
                "browse_emulate",
                CHANGES,
                "Change one page's device and surroundings. They last across navigations.",
                Emulate.class,
                this::emulate));
    }

    private Result emulate(Emulate asked, Call call) {
        return calls.act(asked.acting, call, access -> {
            PageEmulation page = access.page().emulation();
            Emulation before = page.current();
            Emulation next = asked.over(asked.reset ? Emulation.NONE : before);
            Set<Permission> permissions = EnumSet.noneOf(Permission.class);
            permissions.addAll(
                    Objects.requireNonNullElse(asked.permissions, asked.reset ? Set.of() : page.permissions()));
            if (asked.position != null) {
                permissions.add(Permission.GEOLOCATION);
            }
            access.sent().send(() -> {
                page.change(next, permissions, access.deadline());
                resize(asked, access);
            });
            return reply(access, before, next, permissions);
        });
    }

    private static void resize(Emulate asked, PageAccess access) {
        if (asked.viewport != null) {
            access.tab().resize(new Size(asked.viewport.width(), asked.viewport.height()), access.deadline());
        } else if (asked.device != null) {
            access.tab().resize(asked.device.viewport(), access.deadline());
        } else if (asked.reset) {
            Size atStart = access.session()
                    .current()
                    .map(browser -> browser.options().viewport())
                    .orElse(null);
            access.tab().resize(atStart, access.deadline());
        }
    }

    private static Result reply(PageAccess access, Emulation before, Emulation next, Set<Permission> permissions) {
        var lines = new StringJoiner("\n");
        String url = access.page().url();
        boolean blank = url.equals("about:blank");
        Emulation.Device device = next.device();
        ScriptResult seen = access.tab().evaluate(REPORT, access.deadline());
        lines.add("Page " + access.page().name()
                + (seen.threw()
                        ? " cannot tell what it sees."
                        : " now sees: " + Texts.oneLine(Texts.cut(seen.text(), 200)) + "."));
        if (device != null && seen.text().startsWith("98")) {
            lines.add("That is a desktop's width shrunk to fit, since this document has no viewport meta tag.");
        }
        if (next.agent() != null) {
            lines.add("User agent: " + next.agent());
        }
        Emulation.Position position = next.position();
        if (position != null) {
            lines.add("Position: " + position.latitude() + ", " + position.longitude());
        }
        if (!permissions.isEmpty()) {
            lines.add("Granted " + permissions + " to "
                    + BrowserPolicy.originOf(url)
                            .map(origin -> origin + " and ")
                            .orElse("") + "the http origins that browse_open takes this page to.");
        }
        if (!blank
                && (next.differs(before, Emulation::agent)
                        || next.differs(before, Emulation::locale)
                        || next.differs(before, Emulation::timezone))) {
            lines.add("What the page read while loading stays until browse_history reloads it.");
        }
        return Result.of(lines.toString());
    }
}
