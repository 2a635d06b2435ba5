package dev.deskhand.drivers.linux.x11.wire;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of {@code DISPLAY}.
 *
 * @param host empty for this machine's Unix socket
 */
public record X11DisplayName(String host, int number, int screen) {
    private static final Pattern FORM =
            Pattern.compile("(?:(unix|tcp|inet6?)/)?\\[?([\\w.:-]*?)]?:(\\d{1,5})(?:\\.(\\d{1,2}))?");

    public static Optional<X11DisplayName> parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean local = "unix".equals(parts.group(1)) || parts.group(2).equals("unix");
        return Optional.of(new X11DisplayName(
                local ? "" : parts.group(2).toLowerCase(Locale.ROOT),
                Integer.parseInt(parts.group(3)),
                parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4))));
    }

    /** Without the screen, since a server's screens share one keyboard and pointer. */
    @Override
    public String toString() {
        return host + ":" + number;
    }
}
