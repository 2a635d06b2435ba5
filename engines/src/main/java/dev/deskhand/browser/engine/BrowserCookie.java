package dev.deskhand.browser.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One cookie. The names in JSON are the DevTools protocol's, and profiles store them.
 *
 * @param expires Unix seconds, or -1 for a cookie that ends with the browser
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BrowserCookie(
        @JsonProperty("name") String name,
        @JsonProperty("value") String value,
        @JsonProperty("domain") String domain,
        @JsonProperty("path") String path,
        @JsonProperty("expires") long expires,
        @JsonProperty("httpOnly") boolean httpOnly,
        @JsonProperty("secure") boolean secure,
        @JsonProperty("sameSite") @Nullable String sameSite) {}
