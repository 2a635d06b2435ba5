package dev.deskhand.codex.appserver;

import java.util.UUID;
import java.util.regex.Pattern;

/** The secret that lets its holder submit the outcome of one attempt. */
public final class AttemptCredentials {
    private static final String PREFIX = "dhattempt_";
    private static final Pattern ANY = Pattern.compile(PREFIX + "[0-9a-f]{32}");

    private AttemptCredentials() {}

    public static String issue() {
        return PREFIX + UUID.randomUUID().toString().replace("-", "");
    }

    /** The text without any, so that reading a worker's thread does not give its voice away. */
    public static String hidden(String text) {
        return text.contains(PREFIX) ? ANY.matcher(text).replaceAll("[credential]") : text;
    }
}
