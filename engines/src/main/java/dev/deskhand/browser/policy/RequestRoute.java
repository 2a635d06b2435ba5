package dev.deskhand.browser.policy;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule that answers, fails or delays the requests that it matches.
 *
 * @param url a part of the URL; or a pattern for its end, in which {@code *} stands for any text
 * @param method null for any
 * @param times how many requests it takes; null for all
 */
public record RequestRoute(
        String url,
        @Nullable String method,
        Action action,
        Duration delay,
        @Nullable Integer times) {
    /** What becomes of a request after the delay. */
    public sealed interface Action {
        record Send() implements Action {}

        record Fail() implements Action {}

        record Reply(int status, Map<String, String> headers, String body) implements Action {}
    }

    public boolean matches(String requestMethod, String requestUrl) {
        return (method == null || method.equalsIgnoreCase(requestMethod)) && matches(requestUrl);
    }

    /** A pattern need not spell out the query. */
    boolean matches(String requestUrl) {
        if (!url.contains("*")) {
            return requestUrl.contains(url);
        }
        int query = requestUrl.indexOf('?');
        return fits(requestUrl) || (query >= 0 && fits(requestUrl.substring(0, query)));
    }

    private boolean fits(String text) {
        String[] parts = url.split("\\*", -1);
        int at = 0;
        for (int part = 0; part < parts.length - 1; part++) {
            int found = text.indexOf(parts[part], at);
            if (found < 0 || (part == 0 && found > 0 && url.contains("://"))) {
                return false;
            }
            at = found + parts[part].length();
        }
        String last = parts[parts.length - 1];
        return text.endsWith(last) && text.length() - last.length() >= at;
    }
}
