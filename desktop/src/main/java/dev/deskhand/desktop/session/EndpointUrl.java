package dev.deskhand.desktop.session;

import dev.deskhand.core.failure.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A remote desktop's address in one spelling, so that two ways of writing it compare equal. */
public record EndpointUrl(URI uri) {
    private static final Pattern PARTS =
            Pattern.compile("(?:([A-Za-z][A-Za-z0-9+.-]*)://)?([^/?#@\\s]+)(?<!:)(/[^?#\\s]*)?");

    public static EndpointUrl parse(String text) {
        try {
            var uri = new URI(normalise(text)).parseServerAuthority();
            if (uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > 65535) {
                throw malformed();
            }
            return new EndpointUrl(uri);
        } catch (URISyntaxException _) {
            throw malformed();
        }
    }

    /** Whether it is among the endpoints that a pattern such as {@code wss://*.example.com:8443} names. */
    boolean fits(String pattern) {
        return PARTS.matcher(pattern.strip()).matches() && WildcardPattern.matches(normalise(pattern), toString());
    }

    @Override
    public String toString() {
        return uri.toString();
    }

    private static String normalise(String text) {
        Matcher parts = PARTS.matcher(text.strip());
        if (!parts.matches()) {
            throw malformed();
        }
        String given = Objects.requireNonNullElse(parts.group(1), "ws").toLowerCase(Locale.ROOT);
        String authority = parts.group(2).toLowerCase(Locale.ROOT);
        String path = Objects.requireNonNullElse(parts.group(3), "").replaceAll("/+$", "");
        return switch (given) {
            case "ws", "http" -> webSocket("ws://", authority.replaceFirst(":80$", ""), path);
            case "wss", "https" -> webSocket("wss://", authority.replaceFirst(":443$", ""), path);
            default -> given + "://" + authority + path;
        };
    }

    private static String webSocket(String scheme, String authority, String path) {
        return scheme + authority + (path.endsWith("/ws") ? path : path + "/ws");
    }

    /** The text is not repeated, since it may hold a login. */
    private static Failure malformed() {
        return Failure.invalid(
                "the endpoint is not an address without a login or a query",
                "write it like ws://host:8000; its token belongs in the setting endpoint_tokens");
    }
}
