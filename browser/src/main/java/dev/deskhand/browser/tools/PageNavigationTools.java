package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.ACTION;
import static dev.deskhand.browser.tools.PageTraits.OPEN;
import static dev.deskhand.browser.tools.PageTraits.WAIT;
import static dev.deskhand.core.tool.Tool.Effect.ADDS;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;
import static dev.deskhand.core.tool.Tool.Effect.READS;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageReactions;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.TargetFinder;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.LaunchOptions;
import dev.deskhand.browser.session.LoadDiagnosis;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools that take a page somewhere, or wait until it is there. */
record PageNavigationTools(PageCalls calls) {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(40);

    record Viewport(
            @Arg(min = 1, max = 10_000) int width,
            @Arg(min = 1, max = 10_000) int height) {}

    record Login(
            @Arg(max = 200) String username,

            @Arg(value = "Name of a configured secret", max = 64)
            String secret) {}

    record Open(
            @Arg(max = 4000) @Nullable String url,

            @Arg(value = "Name of a new or open page", max = 40) @Nullable
            String page,

            @Arg BrowserLaunch.@Nullable Kind browser,
            @Arg("Default true") @Nullable Boolean headless,

            @Arg(value = "Attach to a running Chromium; auto finds the user's", max = 500) @Nullable
            String cdpUrl,

            @Arg(value = "Named profile that keeps logins", max = 40) @Nullable
            String profile,

            @Arg(value = "Show it on this sandbox desktop", max = 200) @Nullable
            String sessionId,

            @Arg @Nullable Viewport viewport,
            @Arg("For HTTP authentication") @Nullable Login login,
            @Arg(orElse = "domcontentloaded") LoadState waitUntil,
            @Arg(orElse = "none") ObserveMode observe,
            @Arg(orElse = "30000", min = 1, max = 120_000) int timeoutMs) {}

    record History(
            @Arg BrowserTab.Step action,
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "none") ObserveMode observe,
            @Arg(orElse = "30000", min = 1, max = 120_000) int timeoutMs) {}

    record Wait(
            @Arg(value = "Visible text", max = 1000) @Nullable
            String text,

            @Arg(value = PageCalls.SELECTOR, max = 2000) @Nullable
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

        @Nullable
        PageTarget target() {
            return text != null ? new PageTarget(text, "text", text, text) : PageTarget.selectorOrNull(selector);
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                OPEN.tool(
                        "browse_open",
                        ADDS,
                        "Open a URL in a page, starting the browser if needed. Launch options count only at that start.",
                        Open.class,
                        this::open),
                ACTION.tool("browse_history", CHANGES, "Go back, go forward or reload.", History.class, this::history),
                WAIT.tool("browse_wait", READS, "Wait for one of text, selector or url.", Wait.class, this::waitFor));
    }

    Result open(Open asked, Call call) {
        BrowserSession session = calls.session(call);
        String url = asked.url;
        if (url != null) {
            session.policy().checkDestination(url);
        }
        if (asked.login != null) {
            session.gate().logIn(Objects.toString(url, ""), asked.login.username, asked.login.secret, session.mask());
        }
        Size size = asked.viewport == null ? null : new Size(asked.viewport.width, asked.viewport.height);
        RunningBrowser browser = session.browser(
                new LaunchOptions(asked.browser, asked.headless, size, asked.cdpUrl, asked.profile, asked.sessionId),
                call);
        Optional<OpenPage> known = browser.find(asked.page, session.policy(), call.deadline());
        OpenPage page = known.orElseGet(() -> browser.open(
                Objects.requireNonNullElse(asked.page, browser.pages().nameForNext()), call.deadline()));
        browser.pages().activate(page);
        Result result = calls.on(page, asked.timeoutMs, call, access -> {
            if (known.isPresent()) {
                access.tab().show(access.deadline());
            }
            if (size != null) {
                access.tab().resize(size, access.deadline());
            }
            BooleanSupplier move = () -> url != null && navigate(access, url);
            Function<Call, Result> travel = observed -> travel(access, observed, asked.waitUntil, move);
            return BatchObservation.around(call, asked.observe, access.deadline(), travel);
        });
        return PageReplies.withPages(result, session)
                .with("created", known.isEmpty())
                .with("attached", browser.attached());
    }

    private static boolean navigate(PageAccess access, String url) {
        access.page().emulation().grantTo(url, access.deadline());
        boolean arrived = access.sent().send(() -> access.tab().navigate(url, access.deadline()), _ -> true);
        access.page().emulation().grantTo(access.page().url(), access.deadline());
        return arrived;
    }

    private Result history(History asked, Call call) {
        var acting = new PageCalls.PageActionArguments(asked.page, asked.observe, asked.timeoutMs);
        Result result = calls.observed(
                acting,
                call,
                (access, observed) ->
                        travel(access, observed, LoadState.DOMCONTENTLOADED, () -> go(access, asked.action)));
        return result.with("history_action", asked.action.name().toLowerCase(Locale.ROOT))
                .with("refs_reset", true);
    }

    private static boolean go(PageAccess access, BrowserTab.Step step) {
        if (!access.sent().send(() -> access.tab().go(step, access.deadline()), moved -> moved)) {
            throw new Failure(
                    Code.NAVIGATION_FAILED,
                    "there is no page to go " + step.name().toLowerCase(Locale.ROOT) + " to",
                    "use browse_open");
        } else if (access.tab().navigation().unreachable()) {
            throw BrowserFailures.navigation(access.page().url(), "it cannot be reached");
        }
        return true;
    }

    /** The move tells whether it led to a document, which a download does not. */
    private Result travel(PageAccess access, Call call, LoadState state, BooleanSupplier move) {
        PageReactions reactions = new PageReactions(access, call.observation(), true);
        NavigationState loading = access.tab().navigation();
        long moves = loading.moves();
        var diagnosis = new LoadDiagnosis(access.session(), access.page());
        try {
            access.unlessInterrupted(() -> {
                if (move.getAsBoolean()) {
                    access.tab().await(state, access.deadline());
                }
                return Optional.empty();
            });
        } catch (Failure failure) {
            throw failure.code() == Code.NAVIGATION_FAILED
                    ? access.page()
                            .blocked()
                            .map(BrowserPolicy::denial)
                            .orElseGet(() -> diagnosis.explain(failure, access.deadline()))
                    : failure;
        }
        Optional<Failure> demand = diagnosis.unmetLogin();
        if (demand.isPresent()) {
            throw demand.get();
        }
        boolean navigated = loading.moves() > moves;
        Integer status = navigated ? loading.status() : null;
        String heading =
                PageReplies.heading(access) + (status == null || status == 200 ? "" : " (HTTP " + status + ")");
        Result result =
                Result.of(navigated || !access.interrupted() ? heading : "The page has not left yet. " + heading);
        return reactions.addTo(result.with("navigated", navigated).with("status", status), access, false);
    }

    private Result waitFor(Wait asked, Call call) {
        String what =
                asked.text != null ? "text" : asked.selector != null ? "selector" : asked.url != null ? "url" : "state";
        String value = Stream.of(asked.text, asked.selector, asked.url)
                .filter(Objects::nonNull)
                .findAny()
                .orElse(String.valueOf(asked.state));
        String subject = what + " " + Texts.quote(value, 200);
        return calls.on(asked.page, asked.timeoutMs, call, access -> {
            if (asked.state != null) {
                access.tab().await(asked.state, access.deadline());
            }
            String activity = "waiting for " + subject + (asked.gone ? " to go" : "");
            while (asked.url != null && access.page().url().contains(asked.url) == asked.gone) {
                access.deadline().sleep(BETWEEN_LOOKS, activity);
            }
            PageTarget target = asked.target();
            List<Omission> unread = target == null ? List.of() : awaitTarget(target, asked.gone, access, activity);
            return Result.of(asked.gone ? "The " + subject + " is gone." : "The " + subject + " is there.")
                    .omitting(unread)
                    .with("waited_for", what)
                    .with("value", value);
        });
    }

    /** Returns once the wait is over, with what the last look could not see. */
    private static List<Omission> awaitTarget(PageTarget target, boolean gone, PageAccess access, String activity) {
        var last = new TargetFinder.Parts<PageElement>(List.of(), 0);
        try {
            while (true) {
                Optional<TargetFinder.Parts<PageElement>> seen = new TargetFinder(access).visible(target);
                last = seen.orElse(last);
                if (seen.isPresent() && last.read().isEmpty() == gone) {
                    return gone ? last.omissions() : List.of();
                }
                access.deadline().sleep(BETWEEN_LOOKS, activity);
            }
        } catch (Failure failure) {
            throw failure.code() == Code.TIMEOUT
                    ? last.qualify(access.deadline().timeout(activity))
                    : failure;
        }
    }
}
