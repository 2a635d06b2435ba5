package dev.deskhand.browser.policy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.net.IDN;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One origin or a set of them: {@code example.com}, {@code *.example.com}, {@code https://example.com},
 * {@code http://localhost:*}.
 *
 * @param scheme empty for any
 * @param port {@link #ANY_PORT} for any
 */
record OriginPattern(String scheme, String host, boolean subdomains, int port) {
    static final int ANY_PORT = -1;

    private static final Pattern WRITTEN = Pattern.compile(
            "(?:(https?)://)?(\\*\\.)?(\\[[0-9a-f:.]+]|[^\\s/\\\\:*@?#\\[\\],]+)(?::(\\d{1,5}|\\*))?/?");
    private static final Pattern URL = Pattern.compile(
            "(https?):[/\\\\]*+(?:[^/\\\\?#]*@)?(\\[[0-9a-f:.]+]|[^/\\\\?#:@]+)(?::(\\d{0,5}))?(?=[/\\\\?#]|$)",
            Pattern.CASE_INSENSITIVE);

    static OriginPattern parse(String text) {
        Matcher parts = WRITTEN.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw Failure.invalid(
                    Texts.quote(text, 80) + " is not an origin",
                    "write it like example.com, *.example.com or https://example.com:8443, with no path");
        }
        String scheme = Objects.requireNonNullElse(parts.group(1), "");
        return new OriginPattern(
                scheme, canonical(parts.group(3)), parts.group(2) != null, port(scheme, parts.group(4)));
    }

    static List<OriginPattern> parseAll(List<String> texts) {
        return texts.stream().map(OriginPattern::parse).toList();
    }

    /** The one origin of an http or https URL. */
    static Optional<OriginPattern> ofUrl(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.lookingAt()) {
            return Optional.empty();
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(new OriginPattern(scheme, canonical(parts.group(2)), false, port(scheme, parts.group(3))));
    }

    /** Whether every origin of the other pattern is one of this. */
    boolean covers(OriginPattern other) {
        return (scheme.isEmpty() || scheme.equals(other.scheme))
                && (port == ANY_PORT || port == other.port)
                && (subdomains || !other.subdomains)
                && coversHost(other.host);
    }

    boolean coversHost(String other) {
        return host.equals(other) || (subdomains && other.endsWith("." + host));
    }

    private static int port(String scheme, @Nullable String written) {
        if (written == null || written.isEmpty()) {
            return scheme.isEmpty() ? ANY_PORT : scheme.equals("https") ? 443 : 80;
        }
        return written.equals("*") ? ANY_PORT : Integer.parseInt(written);
    }

    private static String canonical(String host) {
        String bare = host.toLowerCase(Locale.ROOT).replaceAll("\\.+$", "");
        try {
            return IDN.toASCII(bare, IDN.ALLOW_UNASSIGNED);
        } catch (IllegalArgumentException _) {
            return bare;
        }
    }

    @Override
    public String toString() {
        String start = (scheme.isEmpty() ? "" : scheme + "://") + (subdomains ? "*." : "") + host;
        return port == port(scheme, null) ? start : start + ":" + (port == ANY_PORT ? "*" : port);
    }
}
