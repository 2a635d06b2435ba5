package dev.deskhand.desktop.driver;

import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/**
 * A request for a tree. A read that reaches a limit returns what it has, and says so.
 *
 * @param offscreen whether to read what is not on screen too
 * @param maxDepth in levels below the scope's root
 * @param valued the roles whose values are wanted
 * @param valueChars how much of a value is wanted, at least
 */
public record TreeQuery(
        ElementScope scope,
        boolean offscreen,
        int maxNodes,
        int maxDepth,
        Duration maxTime,
        Set<ElementRole> valued,
        int valueChars) {
    public static final int DEEPEST = 200;

    /** The most of one value that is ever read. */
    public static final int WHOLE_VALUE = 4_000_000;

    private static final int USUAL_NODES = 5000;
    private static final Duration USUAL_TIME = Duration.ofSeconds(5);

    /** What is on screen, within limits that an ordinary window does not reach. */
    public static TreeQuery of(ElementScope scope) {
        return new TreeQuery(
                scope,
                false,
                USUAL_NODES,
                DEEPEST,
                USUAL_TIME,
                EnumSet.allOf(ElementRole.class),
                ElementLine.VALUE_CHARS + 1);
    }

    public TreeQuery withOffscreen(boolean wanted) {
        return new TreeQuery(scope, wanted, maxNodes, maxDepth, maxTime, valued, valueChars);
    }

    public TreeQuery limitedTo(int nodes, int depth) {
        return new TreeQuery(scope, offscreen, nodes, depth, maxTime, valued, valueChars);
    }

    public TreeQuery within(Duration time) {
        return new TreeQuery(scope, offscreen, maxNodes, maxDepth, time, valued, valueChars);
    }

    public TreeQuery noLongerThan(Duration time) {
        return time.compareTo(maxTime) < 0 ? within(time) : this;
    }

    public TreeQuery withValues(Set<ElementRole> roles, int chars) {
        return new TreeQuery(scope, offscreen, maxNodes, maxDepth, maxTime, roles, chars);
    }
}
