package dev.deskhand.browser.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.Failures;
import dev.deskhand.browser.engine.Launch;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.Loading;
import dev.deskhand.browser.engine.Tab;
import dev.deskhand.browser.guard.Guard;
import dev.deskhand.browser.page.Aftermath;
import dev.deskhand.browser.page.Finder;
import dev.deskhand.browser.page.Target;
import dev.deskhand.browser.page.Visit;
import dev.deskhand.browser.session.Browser;
import dev.deskhand.browser.session.Page;
import dev.deskhand.browser.session.Pages;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Wish;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.outline.Observe;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools that take a page somewhere, or wait until it is there. */
record NavigationTools(Visits visits) {
    record Viewport(
            @Arg(min = 1, max = 10_000) int width,
            @Arg(min = 1, max = 10_000) int height) {}

    record Open(
            @Arg(max = 4000) @Nullable String url,

            @Arg(value = "Name of a new or open page", max = 40) @Nullable
            String page,

            @Arg Launch.@Nullable Kind browser,
            @Arg("Default true") @Nullable Boolean headless,

            @Arg(value = "Attach to a running Chromium; auto finds the user's", max = 500) @Nullable
            String cdpUrl,

            @Arg(value = "Named profile that keeps logins", max = 40) @Nullable
            String profile,

            @Arg(value = "Show it on this sandbox desktop", max = 200) @Nullable
            String sessionId,

            @Arg @Nullable Viewport viewport,
            @Arg(orElse = "domcontentloaded") LoadState waitUntil,
            @Arg(orElse = "none") Observe observe,
            @Arg(orElse = "30000", min = 1, max = 120_000) int timeoutMs) {}

    record History(
            @Arg Tab.Step action,
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "none") Observe observe,
            @Arg(orElse = "30000", min = 1, max = 120_000) int timeoutMs) {}

    record Wait(
            @Arg(value = "Visible text", max = 1000) @Nullable
            String text,

            @Arg(value = Visits.SELECTOR, max = 2000) @Nullable
            String selector,

            @Arg(value = "Part of the URL", max = 2000) @Nullable
            String url,

            @Arg(value = "Wait until it is no longer so", orElse = "false")
            boolean gone,

            @Arg("Awaited first") @Nullable LoadState state,
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "5000", min = 1, max = 120_000) int timeoutMs) {
        Wait {
            long given = Stream.of(text, selector, url).filter(Objects::nonNull).count();
            if (given > 1 || (given == 0 && state == null)) {
                throw Failure.invalid(
                        "a wait is for exactly one of text, selector and url, or for a state", "give one");
            }
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                Visits.tool(
                        "browse_open",
                        Tool.Effect.ADDS,
                        "Open a URL in a page, starting the browser if needed. Launch options count only at that start.",
                        Open.class,
                        this::open),
                Visits.tool(
                        "browse_history",
                        Tool.Effect.CHANGES,
                        "Go back, go forward or reload.",
                        History.class,
                        this::history),
                Visits.tool(
                                "browse_wait",
                                Tool.Effect.READS,
                                "Wait for one of text, selector or url.",
                                Wait.class,
                                this::waitFor)
                        .in(Visits.WAITING));
    }

    Result open(Open asked, Call call) {
        Session session = visits.session(call);
        String url = asked.url;
        if (url != null) {
            session.guard().checkDestination(url);
        }
        Size size = asked.viewport == null ? null : new Size(asked.viewport.width, asked.viewport.height);
        Browser browser = session.browser(
                new Wish(asked.browser, asked.headless, size, asked.cdpUrl, asked.profile, asked.sessionId), call);
        Optional<Page> known = asked.page == null
                ? browser.pages().active()
                : browser.find(asked.page, session.guard(), call.deadline());
        Page page = known.orElseGet(
                () -> browser.open(Objects.requireNonNullElse(asked.page, Pages.MAIN), call.deadline()));
        browser.pages().activate(page);
        Result result = visits.on(page, asked.timeoutMs, call, visit -> {
            if (known.isPresent()) {
                visit.tab().show(visit.deadline());
            }
            if (size != null) {
                visit.tab().resize(size, visit.deadline());
            }
            return travel(
                    visit,
                    asked.observe,
                    asked.waitUntil,
                    () -> url != null && visit.tab().navigate(url, visit.deadline()));
        });
        return Records.withPages(result, session)
                .with("created", known.isEmpty())
                .with("attached", browser.attached());
    }

    private Result history(History asked, Call call) {
        String action = asked.action.name().toLowerCase(Locale.ROOT);
        return visits.on(
                        asked.page,
                        asked.timeoutMs,
                        call,
                        visit -> travel(visit, asked.observe, LoadState.DOMCONTENTLOADED, () -> {
                            if (!visit.tab().go(asked.action, visit.deadline())) {
                                throw new Failure(
                                        Code.NAVIGATION_FAILED,
                                        "there is no page to go " + action + " to",
                                        "use browse_open");
                            } else if (visit.tab().loading().unreachable()) {
                                throw Failures.navigation(visit.page().url(), "it cannot be reached");
                            }
                            return true;
                        }))
                .with("history_action", action)
                .with("refs_reset", true);
    }

    /** The move tells whether it led to a document, which a download does not. */
    private Result travel(Visit visit, Observe observe, LoadState state, BooleanSupplier move) {
        var aftermath = new Aftermath(visit, observe, true);
        Loading loading = visit.tab().loading();
        long moves = loading.moves();
        try {
            visit.setOff(() -> {
                if (move.getAsBoolean()) {
                    visit.tab().await(state, visit.deadline());
                }
                return Optional.empty();
            });
        } catch (Failure failure) {
            throw failure.code() == Code.NAVIGATION_FAILED
                    ? visit.page().blocked().map(Guard::denial).orElse(failure)
                    : failure;
        }
        boolean navigated = loading.moves() > moves;
        Integer status = navigated ? loading.status() : null;
        String heading = Records.heading(visit) + (status == null || status == 200 ? "" : " (HTTP " + status + ")");
        Result result =
                Result.of(navigated || !visit.interrupted() ? heading : "The page has not left yet. " + heading);
        return aftermath.addTo(result.with("navigated", navigated).with("status", status), visits.camera(), false);
    }

    private Result waitFor(Wait asked, Call call) {
        String what =
                asked.text != null ? "text" : asked.selector != null ? "selector" : asked.url != null ? "url" : "state";
        String value = Stream.of(asked.text, asked.selector, asked.url)
                .filter(Objects::nonNull)
                .findAny()
                .orElse(String.valueOf(asked.state));
        String subject = what + " " + Texts.quote(Texts.cut(value, 200));
        return visits.on(asked.page, asked.timeoutMs, call, visit -> {
            if (asked.state != null) {
                visit.tab().await(asked.state, visit.deadline());
            }
            String activity = "waiting for " + subject + (asked.gone ? " to go" : "");
            while (!what.equals("state") && !isOver(asked, visit, activity)) {
                visit.deadline().sleep(Duration.ofMillis(40), activity);
            }
            return Result.of(asked.gone ? "The " + subject + " is gone." : "The " + subject + " is there.")
                    .with("waited_for", what)
                    .with("value", value);
        });
    }

    private static boolean isOver(Wait asked, Visit visit, String activity) {
        if (asked.url != null) {
            return visit.page().url().contains(asked.url) != asked.gone;
        }
        Target target = asked.text != null
                ? new Target(asked.text, "text", asked.text, asked.text)
                : Target.selector(requireNonNull(asked.selector));
        try {
            return new Finder(visit).shows(target) != asked.gone;
        } catch (Failure failure) {
            if (failure.code() == Code.EXECUTION_CONTEXT_DESTROYED) {
                return asked.gone && target.isRef();
            }
            throw failure.code() == Code.TIMEOUT ? visit.deadline().timeout(activity) : failure;
        }
    }
}
