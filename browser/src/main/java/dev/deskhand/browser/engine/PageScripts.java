package dev.deskhand.browser.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The scripts that run in pages. They are modules for the checkers' sake, and are joined into expressions here. */
public final class PageScripts {
    /** Gives the object that answers a {@link FrameDocument}'s requests. */
    public static final String AGENT =
            join("agent", "tree", "roles", "outline", "find", "locate", "pointer", "fields", "content", "requests");

    /** Gives the function whose answer is an {@link ScriptResult}. */
    public static final String OUTCOME = join("outcomeOf", "outcome");

    public static final String LISTENERS = join("pointOutListeners", "listeners");

    private PageScripts() {}

    private static String join(String result, String... modules) {
        String body = Arrays.stream(modules).map(PageScripts::read).collect(Collectors.joining("\n"));
        return "(() => {\"use strict\";\n" + body.replaceAll("(?m)^(import [^;]*;|export )", "") + "\nreturn " + result
                + ";})()";
    }

    private static String read(String module) {
        try (InputStream source = requireNonNull(PageScripts.class.getResourceAsStream(module + ".js"), module)) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
