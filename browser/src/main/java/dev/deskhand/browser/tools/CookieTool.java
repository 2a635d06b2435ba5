package dev.deskhand.browser.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.Cookie;
import dev.deskhand.browser.engine.Engine;
import dev.deskhand.browser.guard.Guard;
import dev.deskhand.browser.session.Browser;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Wish;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Excerpt;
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
record CookieTool(Visits visits) {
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

        Cookie cookie() {
            Matcher parts = WEB_URL.matcher(Objects.requireNonNullElse(url, ""));
            boolean byUrl = parts.matches();
            String folder =
                    byUrl ? Objects.requireNonNullElse(parts.group(3), "/").replaceFirst("[^/]*$", "") : path;
            return new Cookie(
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
        return List.of(Visits.tool(
                "browse_cookies",
                Tool.Effect.CHANGES,
                "Get, set or clear the browser's cookies.",
                Cookies.class,
                this::cookies));
    }

    private Result cookies(Cookies asked, Call call) {
        Session session = visits.session(call);
        if (asked.page != null) {
            var _ = visits.page(asked.page, call);
        }
        Browser browser = session.browser(Wish.ANY, call);
        Deadline deadline = call.deadline().within(Duration.ofSeconds(15));
        Result result = switch (asked.action) {
            case GET -> get(browser.engine().cookies(deadline), asked.name, session);
            case SET -> set(asked.cookie(), browser.engine(), session.guard(), deadline);
            case CLEAR -> {
                if (browser.attached()) {
                    throw new Failure(
                            Code.POLICY_DENIED,
                            "clearing would log the user out of every site in their own browser",
                            "remove single cookies by setting them with expires 0");
                }
                int count = browser.engine().cookies(deadline).size();
                browser.engine().clearCookies(deadline);
                yield Result.of("Cleared " + Records.count(count, "cookie") + ".")
                        .with("count", count);
            }
        };
        return result.with("action_name", asked.action.name().toLowerCase(Locale.ROOT));
    }

    private static Result get(List<Cookie> all, @Nullable String name, Session session) {
        List<Cookie> cookies = all.stream()
                .filter(cookie -> (name == null || cookie.name().equals(name))
                        && session.guard().showsCookiesOf(cookie.domain()))
                .sorted(Comparator.comparing(Cookie::domain).thenComparing(Cookie::name))
                .toList();
        String lines = cookies.stream()
                .map(cookie -> Texts.oneLine(
                        cookie.name() + "=" + cookie.value() + " (" + cookie.domain() + cookie.path() + ")"))
                .collect(Collectors.joining("\n"));
        String shown = session.mask().cut(lines, Excerpt.DEFAULT_CHARS);
        return Result.of(
                        cookies.isEmpty()
                                ? "No cookies."
                                : Texts.UNTRUSTED + "\n" + shown
                                        + (shown.endsWith("…") ? "\n[... truncated; filter by name]" : ""))
                .with("cookies", cookies)
                .with("names", cookies.stream().map(Cookie::name).toList())
                .with("count", cookies.size());
    }

    private static Result set(Cookie cookie, Engine engine, Guard guard, Deadline deadline) {
        if (!guard.showsCookiesOf(cookie.domain())) {
            throw Guard.denial(cookie.domain() + " is outside the allowed origins");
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
