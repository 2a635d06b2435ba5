package dev.deskhand.browser.policy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that a browser's requests go through, those for this machine too.
 *
 * @param bypass hosts that are reached directly, such as {@code localhost} or {@code *.example.com}
 */
public record BrowserProxy(
        String scheme, String host, int port, @Nullable HttpLogin login, List<String> bypass) {
    private static final Pattern WRITTEN =
            Pattern.compile("(http|https|socks5)://(?:([^:]*):(.*)@)?([\\w.-]+|\\[[0-9a-fA-F:.]+]):(\\d{1,5})/?");
    private static final Pattern HOST = Pattern.compile("(?:\\*\\.)?[\\w.-]+|\\[[0-9a-fA-F:.]+]");

    /** The failure never quotes the text, which may hold a password. */
    static BrowserProxy parse(String written, List<String> bypass) {
        Matcher parts = WRITTEN.matcher(written);
        if (!parts.matches() || Integer.parseInt(parts.group(5)) > 65_535) {
            throw Failure.invalid(
                    "browser.proxy is not a proxy's address",
                    "write it like http://proxy.example.com:3128 or socks5://127.0.0.1:1080");
        } else if (parts.group(2) != null && parts.group(1).equals("socks5")) {
            throw Failure.invalid(
                    "browser.proxy has a login, which only an http or https proxy can be given", "leave it out");
        }
        HttpLogin login = parts.group(2) == null ? null : new HttpLogin(parts.group(2), parts.group(3));
        return new BrowserProxy(parts.group(1), parts.group(4), Integer.parseInt(parts.group(5)), login, bypass);
    }

    static void checkBypass(String host) {
        if (!HOST.matcher(host).matches()) {
            throw Failure.invalid(
                    "proxy_bypass has " + Texts.quote(host, 80) + ", which is no host",
                    "write it like localhost or *.example.com");
        }
    }

    /** The address, without the login. */
    public String server() {
        return scheme + "://" + host + ":" + port;
    }
}
