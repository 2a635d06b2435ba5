package dev.deskhand.desktop.driver;

import dev.deskhand.ui.tree.Line;
import dev.deskhand.ui.tree.Role;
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
public record Query(
        Scope scope,
        boolean offscreen,
        int maxNodes,
        int maxDepth,
        Duration maxTime,
        Set<Role> valued,
        int valueChars) {
    public static final int DEEPEST = 200;
    private static final int USUAL_NODES = 5000;
    private static final Duration USUAL_TIME = Duration.ofSeconds(5);

    /** What is on screen, within limits that an ordinary window does not reach. */
    public static Query of(Scope scope) {
        return new Query(
                scope, false, USUAL_NODES, DEEPEST, USUAL_TIME, EnumSet.allOf(Role.class), Line.VALUE_CHARS + 1);
    }

    public Query withOffscreen(boolean wanted) {
        return new Query(scope, wanted, maxNodes, maxDepth, maxTime, valued, valueChars);
    }

    public Query limitedTo(int nodes, int depth) {
        return new Query(scope, offscreen, nodes, depth, maxTime, valued, valueChars);
    }

    public Query within(Duration time) {
        return new Query(scope, offscreen, maxNodes, maxDepth, time, valued, valueChars);
    }

    public Query noLongerThan(Duration time) {
        return time.compareTo(maxTime) < 0 ? within(time) : this;
    }

    public Query withValues(Set<Role> roles, int chars) {
        return new Query(scope, offscreen, maxNodes, maxDepth, maxTime, roles, chars);
    }
}
