package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.COOKIES;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;
import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.LaunchOptions;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code browse_cookies}. */
record CookieTool(PageCalls calls) {
    private static final Pattern WEB_URL =
            Pattern.compile("(?i)http(s?)://(?:[^/?#]*@)?(\\[[^]]+]|[^/?#:]+)(?::\\d+)?(/[^?#]*)?(?:[?#].*)?");

    enum Action {
        GET,
        SET,
        CLEAR
    }

    enum SameSite {
        STRICT,
        LAX,
        NONE;

        @Override
        public String toString() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    record Cookies(
            @Arg Action action,
            @Arg(max = 40) @Nullable String page,
            @Arg(max = 200) @Nullable String name,
            @Arg(verbatim = true, max = 4000) @Nullable String value,

            @Arg(value = "Or domain and path", max = 2000) @Nullable
            String url,

            @Arg(max = 500) @Nullable String domain,
            @Arg(max = 500) @Nullable String path,
            @Arg @Nullable Boolean secure,
            @Arg @Nullable Boolean httpOnly,
            @Arg @Nullable SameSite sameSite,
            @Arg(value = "Unix seconds", min = -1) @Nullable Long expires) {
        Cookies {
            boolean forSet = Stream.of(value, url, domain, path, secure, httpOnly, sameSite, expires)
                    .anyMatch(Objects::nonNull);
            if (action == Action.GET && forSet) {
                throw Failure.invalid("get filters only by name", "leave out the rest");
            } else if (action == Action.CLEAR && (forSet || name != null)) {
                throw Failure.invalid(
                        "clear removes every cookie and takes no filter", "to remove one, set it with expires 0");
            } else if (action == Action.SET && (name == null || value == null)) {
                throw Failure.invalid("set needs name and value", "add them");
            } else if (action == Action.SET
                    && (url == null ? domain == null || path == null : domain != null || path != null)) {
                throw Failure.invalid("set needs either url, or domain and path", "give one of the two");
            } else if (url != null && !WEB_URL.matcher(url).matches()) {
                throw Failure.invalid("url is not an http or https URL", "write it like https://example.com/");
            }
        }

        BrowserCookie cookie() {
            Matcher parts = WEB_URL.matcher(Objects.requireNonNullElse(url, ""));
            boolean byUrl = parts.matches();
            String folder =
                    byUrl ? Objects.requireNonNullElse(parts.group(3), "/").replaceFirst("[^/]*$", "") : path;
            return new BrowserCookie(
                    requireNonNull(name),
                    requireNonNull(value),
                    requireNonNull(byUrl ? parts.group(2) : domain).toLowerCase(Locale.ROOT),
                    requireNonNull(folder),
                    // The protocol reads 0 as "no expiry", where a caller means the distant past.
                    expires == null ? -1 : expires == 0 ? 1 : expires,
                    Boolean.TRUE.equals(httpOnly),
                    Objects.requireNonNullElse(secure, byUrl && !parts.group(1).isEmpty()),
                    sameSite == null ? null : sameSite.toString());
        }
    }

    List<Tool<?>> tools() {
        return List.of(COOKIES.tool(
                "browse_cookies", CHANGES, "Get, set or clear the browser's cookies.", Cookies.class, this::cookies));
    }

    private Result cookies(Cookies asked, Call call) {
        BrowserSession session = calls.session(call);
        if (asked.page != null) {
            var _ = calls.page(asked.page, call);
        }
        RunningBrowser browser = session.browser(LaunchOptions.ANY, call);
        Deadline deadline = call.deadline().within(Duration.ofSeconds(15));
        Result result = switch (asked.action) {
            case GET -> get(browser.engine().cookies(deadline), asked.name, session);
            case SET -> set(asked.cookie(), browser.engine(), session.policy(), deadline);
            case CLEAR -> {
                if (browser.attached()) {
                    throw new Failure(
                            Code.POLICY_DENIED,
                            "clearing would log the user out of every site in their own browser",
                            "remove single cookies by setting them with expires 0");
                }
                int count = browser.engine().cookies(deadline).size();
                browser.engine().clearCookies(deadline);
                yield Result.of("Cleared " + Texts.count(count, "cookie") + ".").with("count", count);
            }
        };
        return result.with("action_name", asked.action.name().toLowerCase(Locale.ROOT));
    }

    private static Result get(List<BrowserCookie> all, @Nullable String name, BrowserSession session) {
        List<BrowserCookie> cookies = all.stream()
                .filter(cookie -> (name == null || cookie.name().equals(name))
                        && session.policy().showsCookiesOf(cookie.domain()))
                .sorted(Comparator.comparing(BrowserCookie::domain).thenComparing(BrowserCookie::name))
                .toList();
        String lines = cookies.stream()
                .map(cookie -> Texts.oneLine(
                        cookie.name() + "=" + cookie.value() + " (" + cookie.domain() + cookie.path() + ")"))
                .collect(Collectors.joining("\n"));
        TextExcerpt shown = TextExcerpt.of(session.mask().apply(lines), 0, TextExcerpt.DEFAULT_CHARS);
        return Result.of(cookies.isEmpty() ? "No cookies." : Texts.UNTRUSTED + "\n" + shown.body())
                .omitting(shown.rest("filter by name"))
                .with("cookies", cookies)
                .with("names", cookies.stream().map(BrowserCookie::name).toList())
                .with("count", cookies.size());
    }

    private static Result set(BrowserCookie cookie, BrowserEngine engine, BrowserPolicy policy, Deadline deadline) {
        if (!policy.showsCookiesOf(cookie.domain())) {
            throw BrowserPolicy.denial(cookie.domain() + " is outside the allowed origins");
        }
        Failure refused = Failure.invalid(
                "the browser refused the cookie",
                "check its characters, and that same_site None and names starting with __ come with secure");
        try {
            engine.setCookies(List.of(cookie), deadline);
        } catch (Failure failure) {
            throw failure.code() == Code.PROTOCOL_ERROR ? refused : failure;
        }
        boolean removal =
                cookie.expires() > 0 && cookie.expires() <= Instant.now().getEpochSecond();
        if (!removal
                && engine.cookies(deadline).stream()
                        .noneMatch(kept -> kept.name().equals(cookie.name())
                                && kept.value().equals(cookie.value()))) {
            throw refused;
        }
        return Result.of((removal ? "Expired the cookie " : "Set the cookie ") + Texts.quote(cookie.name()) + " for "
                        + cookie.domain() + ".")
                .with("count", 1);
    }
}
