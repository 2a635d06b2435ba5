package dev.deskhand.browser.tools;

import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.RequestRoute;
import dev.deskhand.browser.policy.RequestRoute.Action;
import dev.deskhand.browser.policy.RouteTable;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code browse_route}. */
record RouteTool(PageCalls calls) {
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]{1,100}");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]{0,8000}");

    record Routing(
            @Arg(value = "Part of the URL, or a pattern with *; none lists the routes", max = 2000) @Nullable
            String url,

            @Arg(max = 20) @Nullable String method,
            @Arg(min = 200, max = 599) @Nullable Integer status,
            @Arg(verbatim = true, max = 1_000_000) @Nullable String body,
            @Arg @Nullable Map<String, String> headers,

            @Arg(value = "As a network error", orElse = "false")
            boolean fail,

            @Arg(orElse = "0", min = 0, max = 120_000) int delayMs,

            @Arg(value = "Only so many requests", min = 1) @Nullable
            Integer times,

            @Arg(value = "Drop url's routes, or all", orElse = "false")
            boolean remove) {
        Routing {
            boolean replies = status != null || body != null || headers != null;
            boolean acts = replies || fail || delayMs > 0;
            if (replies && fail) {
                throw Failure.invalid(
                        "a request that fails gets no status, body or headers", "leave out one or the other");
            } else if (remove && (acts || method != null || times != null)) {
                throw Failure.invalid("remove takes only url", "leave out the rest");
            } else if (url == null && acts) {
                throw Failure.invalid("a route needs a url", "give one, or * for every request");
            } else if (url != null && !acts && !remove) {
                throw Failure.invalid("the route would do nothing", "give status, body, fail or delay_ms");
            }
            Map<String, String> given = Objects.requireNonNullElse(headers, Map.of());
            if (given.size() > 50
                    || !given.entrySet().stream()
                            .allMatch(one -> HEADER_NAME.matcher(one.getKey()).matches()
                                    && HEADER_VALUE.matcher(one.getValue()).matches())) {
                throw Failure.invalid("headers must be at most 50 names, each with one line of ASCII", "correct them");
            }
        }

        Action action() {
            if (status == null && body == null && headers == null) {
                return fail ? new Action.Fail() : new Action.Send();
            }
            String text = Objects.toString(body, "");
            var all = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
            all.put("Content-Type", typeOf(Objects.toString(url, ""), text.strip()) + "; charset=utf-8");
            // An answer that the browser reused would outlive its route.
            all.put("Cache-Control", "no-cache");
            all.putAll(Objects.requireNonNullElse(headers, Map.of()));
            return new Action.Reply(Objects.requireNonNullElse(status, 200), all, text);
        }

        private static String typeOf(String url, String text) {
            if (url.matches(".*\\.m?js")) {
                return "text/javascript";
            } else if (url.endsWith(".css")) {
                return "text/css";
            } else if (text.startsWith("<")) {
                return text.startsWith("<svg") ? "image/svg+xml" : "text/html";
            }
            return text.startsWith("{") || text.startsWith("[") ? "application/json" : "text/plain";
        }
    }

    List<Tool<?>> tools() {
        return List.of(PageTraits.ROUTE.tool(
                "browse_route",
                CHANGES,
                "Answer, fail or delay matching requests of all pages, until browse_close.",
                Routing.class,
                this::route));
    }

    private Result route(Routing asked, Call call) {
        BrowserSession session = calls.session(call);
        RouteTable routes = session.gate().routes();
        var lines = new StringJoiner("\n");
        if (asked.remove) {
            int removed = routes.remove(asked.url);
            if (removed == 0 && asked.url != null) {
                throw Failure.invalid(
                        "no route has the url " + Texts.quote(asked.url, 200), "list them with no arguments");
            }
            lines.add("Removed " + removed + (removed == 1 ? " route." : " routes."));
        } else if (asked.url != null) {
            checkOrigin(asked.url, session.policy());
            String method = asked.method == null ? null : asked.method.toUpperCase(Locale.ROOT);
            routes.add(
                    new RequestRoute(asked.url, method, asked.action(), Duration.ofMillis(asked.delayMs), asked.times));
        }
        try {
            session.living(call.deadline())
                    .ifPresent(browser -> browser.engine().enforce(session.gate(), call.deadline()));
        } catch (Failure failure) {
            if (asked.url != null) {
                routes.remove(asked.url);
            }
            throw failure;
        }
        List<RouteTable.Entry> entries = routes.entries();
        lines.add(
                entries.isEmpty()
                        ? "No route is set."
                        : "Routes for requests from now on; the first that matches counts:");
        entries.forEach(entry -> lines.add(line(entry)));
        return Result.of(lines.toString()).with("count", entries.size());
    }

    /** The gate would refuse such requests anyway, so the route could never take one. */
    private static void checkOrigin(String url, BrowserPolicy policy) {
        if (url.matches("(?i)https?://[^/*]+/.*")) {
            policy.check(url);
        }
    }

    static String line(RouteTable.Entry entry) {
        RequestRoute route = entry.route();
        String action = switch (route.action()) {
            case Action.Send() -> "is sent";
            case Action.Fail() -> "fails";
            case Action.Reply reply ->
                "gets " + reply.status() + " with " + reply.body().length() + " characters";
        };
        return (route.method() == null ? "" : route.method() + " ") + Texts.quote(route.url(), 200) + " " + action
                + (route.delay().isZero() ? "" : " after " + route.delay().toMillis() + " ms")
                + " (matched " + entry.taken() + (route.times() == null ? " so far)" : " of " + route.times() + ")");
    }
}
