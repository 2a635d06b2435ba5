package dev.deskhand.browser.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * One cookie.
 *
 * @param expires Unix seconds, or -1 for a cookie that ends with the browser
 */
public record BrowserCookie(
        String name,
        String value,
        String domain,
        String path,
        long expires,
        boolean httpOnly,
        boolean secure,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String sameSite) {}
