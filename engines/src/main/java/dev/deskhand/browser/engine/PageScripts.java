package dev.deskhand.browser.engine;

import dev.deskhand.core.text.ClassResources;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The scripts that run in pages. They are modules for the checkers' sake, and are joined into expressions here. */
public final class PageScripts {
    /** Gives the object that answers a {@link FrameDocument}'s requests. */
    public static final String AGENT = join(
            "agent",
            "tree",
            "roles",
            "hints",
            "layout",
            "tables",
            "grids",
            "pending",
            "drawing",
            "watch",
            "gather",
            "outline",
            "find",
            "locate",
            "pointer",
            "fields",
            "editors",
            "segments",
            "sliders",
            "words",
            "choices",
            "calendar",
            "pictures",
            "drags",
            "validity",
            "content",
            "requests");

    /** Gives the function whose answer is a {@link ScriptResult}. */
    public static final String OUTCOME = join("outcomeOf", "outcome");

    public static final String KEY_PROBE = join("probeKeys", "keyprobe");

    public static final String LISTENERS = join("pointOutListeners", "listeners");

    public static final String TIMERS = join("reportTimers", "timers");

    /** Gives the function that puts a logged object into words. */
    public static final String LOGGED = join("describeLogged", "logged");

    /** Gives the function that inserts a text at the focus, where a browser's protocol cannot. */
    public static final String INSERT_TEXT = join("insertText", "insert");

    /** Gives the function that has the mouse's next drag carried through, where a browser's protocol cannot drop. */
    public static final String DRAG_AND_DROP = join("carryNextDrag", "drop");

    private PageScripts() {}

    private static String join(String result, String... modules) {
        String body = Arrays.stream(modules)
                .map(module -> ClassResources.text(PageScripts.class, module + ".js"))
                .collect(Collectors.joining("\n"));
        return "(() => {\"use strict\";\n" + body.replaceAll("(?m)^(import [^;]*;|export )", "") + "\nreturn " + result
                + ";})()";
    }
}
