package dev.deskhand.desktop.session;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Patterns in which {@code *} stands for any run of characters but the slash, so that it cannot span two parts. */
final class WildcardPattern {
    private WildcardPattern() {}

    static boolean matches(String pattern, String text) {
        return text.matches(
                Arrays.stream(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining("[^/]*")));
    }
}
