package dev.deskhand.codex.appserver;

import dev.deskhand.core.text.Nonces;
import java.util.regex.Pattern;

/** The secret that lets its holder submit the outcome of one attempt. */
public final class AttemptCredentials {
    private static final String PREFIX = "dhattempt_";
    private static final Pattern ANY = Pattern.compile(PREFIX + "[0-9a-f]{32}");

    private AttemptCredentials() {}

    public static String issue() {
        return PREFIX + Nonces.ofBytes(16);
    }

    /** The text without any, so that reading a worker's thread does not give its voice away. */
    public static String hidden(String text) {
        return text.contains(PREFIX) ? ANY.matcher(text).replaceAll("[credential]") : text;
    }
}
